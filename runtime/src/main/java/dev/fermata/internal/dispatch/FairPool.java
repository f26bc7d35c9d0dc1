package dev.fermata.internal.dispatch;

import dev.fermata.threads.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A worker empties its own queue first, so coroutines that keep resuming each other would starve the rest. */
final class FairPool extends ForkJoinPool {
    private static final int TURNS_PER_LOOK_OUTSIDE = 16;
    private static final int MOST_TAKEN_AT_ONCE = 256;
    private static final int MOST_THREADS = 0x7fff;

    /** A worker that blocks is stood in for. Idle workers end one by one, each after its share of the idle time. */
    FairPool(int size) {
        super(
                size,
                Worker::create,
                null,
                true,
                size,
                MOST_THREADS,
                size,
                pool -> true,
                Math.max(100, TimeUnit.SECONDS.toMillis(Threads.IDLE_SECONDS) / size),
                TimeUnit.MILLISECONDS);
    }

    void submitFairly(Runnable task) {
        if (Thread.currentThread() instanceof Worker
                && ThreadLocalRandom.current().nextInt(TURNS_PER_LOOK_OUTSIDE) == 0) {
            takeSubmissions(1);
        }
        execute(task);
    }

    void submitLast(Runnable task) {
        if (Thread.currentThread() instanceof Worker worker) {
            takeSubmissions(MOST_TAKEN_AT_ONCE);
            if (++worker.yields > TURNS_PER_LOOK_OUTSIDE + ForkJoinTask.getQueuedTaskCount()) {
                worker.yields = 0;
                Thief.steal();
            }
        }
        execute(task);
    }

    private void takeSubmissions(int most) {
        for (int taken = 0; taken < most; taken++) {
            ForkJoinTask<?> waiting = pollSubmission();
            if (waiting == null) {
                return;
            }
            execute(waiting);
        }
    }

    /** Takes work from the queues of other workers, which may be busy for long. Only a task's class has the right. */
    @SuppressWarnings("serial")
    private abstract static class Thief extends ForkJoinTask<Void> {
        private static final int MOST_STOLEN = 64;

        /** The pool steals only for a worker whose own queue is empty, so that is taken out and put back. */
        static void steal() {
            ForkJoinTask<?>[] taken = new ForkJoinTask<?>[getQueuedTaskCount() + MOST_STOLEN];
            int count = 0;
            while (count < taken.length && (taken[count] = pollTask()) != null) {
                count++;
            }
            for (int i = 0; i < count; i++) {
                getPool().execute(taken[i]);
            }
        }
    }

    private static final class Worker extends ForkJoinWorkerThread {
        private static final AtomicInteger COUNT = new AtomicInteger();

        /** Since it last stole. */
        int yields;

        private Worker(ForkJoinPool pool) {
            super(pool);
            setName("fermata-default-" + COUNT.incrementAndGet());
        }

        /** A worker inherits from the thread that constructs it, so one that has nothing to pass on does that. */
        static Worker create(ForkJoinPool pool) {
            CompletableFuture<Worker> made = new CompletableFuture<>();
            Thread maker = Threads.create("fermata-default-maker", () -> {
                try {
                    made.complete(Threads.withOwnLoader(new Worker(pool)));
                } catch (Throwable failure) {
                    made.completeExceptionally(failure);
                }
            });
            maker.start();
            // Waiting for the future would use up an unpark that is meant for the caller, and might ask for yet another
            // worker.
            boolean interrupted = false;
            while (!made.isDone()) {
                try {
                    maker.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            return made.join();
        }

        /** Only the last worker to fall idle waits with a time limit, so each that ends makes another the last. */
        @Override
        protected void onTermination(@Nullable Throwable failure) {
            if (getPool().getPoolSize() > 0) {
                getPool().execute(() -> {});
            }
        }
    }
}
