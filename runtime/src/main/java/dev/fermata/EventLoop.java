package dev.fermata;

import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.Frames;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The dispatcher of {@code runBlocking}: the blocked thread itself. That thread's own tasks need no lock. */
final class EventLoop extends CoroutineDispatcher {
    private final Thread owner = Thread.currentThread();
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();

    // Written under this lock.
    private final ArrayDeque<Runnable> fromOthers = new ArrayDeque<>();
    private volatile boolean hasFromOthers;
    private boolean ended;

    private EventLoop() {}

    static <T extends @Nullable Object> T run(CoroutineContext context, Block<T, ?> block) {
        Body body = new BlockBody(block);
        EventLoop loop = new EventLoop();
        Task<T, ?> task;
        Queue<Runnable> outer = Trampoline.setAside();
        Registration interrupts = ThreadState.keepInterrupting();
        try {
            task = Task.root(loop.plus(context), body);
            loop.runUntilCompleted(task);
        } finally {
            Trampoline.restore(outer);
            if (interrupts != null) {
                interrupts.dispose();
            }
        }
        Throwable cause = task.cause();
        if (cause != null && (task.failure() != null || !task.hasReturned())) {
            throw Frames.rethrow(cause);
        }
        return task.result();
    }

    private void runUntilCompleted(JobNode job) {
        job.listen(new Listener() {
            @Override
            void onJobCompleted() {
                if (Thread.currentThread() != owner) {
                    LockSupport.unpark(owner);
                }
            }
        });
        CoroutineContext context = job.context();
        boolean interrupted = false;
        while (!job.isCompleted()) {
            if (Thread.interrupted()) {
                interrupted = true;
                job.cancel(Failures.cancellation("runBlocking was interrupted", new InterruptedException()));
            } else if (!runNext(context)) {
                LockSupport.park(this);
            }
        }
        synchronized (this) {
            ended = true;
        }
        while (runNext(context)) {
            // These belong to coroutines that borrowed the dispatcher without being children.
        }
        if (interrupted) {
            owner.interrupt();
        }
    }

    private boolean runNext(CoroutineContext context) {
        takeFromOthers();
        Runnable task = tasks.poll();
        if (task != null) {
            Failures.guard(context, task);
        }
        return task != null;
    }

    private void takeFromOthers() {
        if (hasFromOthers) {
            synchronized (this) {
                hasFromOthers = false;
                for (Runnable task = fromOthers.poll(); task != null; task = fromOthers.poll()) {
                    tasks.add(task);
                }
            }
        }
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        if (Thread.currentThread() == owner && !ended) {
            takeFromOthers(); // They came first.
            tasks.add(task);
            return;
        }
        synchronized (this) {
            if (ended) {
                throw new RejectedExecutionException("runBlocking has returned");
            }
            fromOthers.add(task);
            hasFromOthers = true;
        }
        LockSupport.unpark(owner);
    }

    @Override
    public String toString() {
        return "runBlocking";
    }
}
