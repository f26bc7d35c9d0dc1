package dev.fermata;

import dev.fermata.core.CoroutineContext;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ThreadLocalRandom;

/** The class of {@link Dispatchers#DEFAULT}. */
final class DefaultDispatcher extends CoroutineDispatcher {
    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Pool.INSTANCE.submitFairly(task);
    }

    @Override
    public String toString() {
        return "Dispatchers.DEFAULT";
    }

    private static final class Pool extends ForkJoinPool {
        private static final int TURNS_PER_LOOK_OUTSIDE = 16;
        private static final Pool INSTANCE = new Pool();

        Pool() {
            super(
                    Math.max(2, Runtime.getRuntime().availableProcessors()),
                    pool -> {
                        ForkJoinWorkerThread thread = defaultForkJoinWorkerThreadFactory.newThread(pool);
                        thread.setName("fermata-default-"
                                + thread.getName().substring(thread.getName().lastIndexOf('-') + 1));
                        return thread;
                    },
                    null,
                    true);
        }

        /** A worker empties its own queue first, so coroutines that keep resuming each other would starve the rest. */
        void submitFairly(Runnable task) {
            if (ForkJoinTask.getPool() == this && ThreadLocalRandom.current().nextInt(TURNS_PER_LOOK_OUTSIDE) == 0) {
                ForkJoinTask<?> waiting = pollSubmission();
                if (waiting != null) {
                    execute(waiting);
                }
            }
            execute(task);
        }
    }
}
