package dev.fermata;

import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** The dispatcher of {@code runBlocking}: the blocked thread itself. */
final class EventLoop extends CoroutineDispatcher {
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private boolean ended;

    private EventLoop() {}

    static <T extends @Nullable Object> T run(CoroutineContext context, Block<T, ?> block) {
        Body body = Bodies.of(block);
        EventLoop loop = new EventLoop();
        List<Task<T, ?>> started = new ArrayList<>();
        Trampoline.aside(() -> {
            started.add(Task.root(loop.plus(context), body));
            loop.runUntilCompleted(started.get(0));
        });
        Task<T, ?> task = started.get(0);
        Throwable cause = task.cause();
        if (cause != null && (task.failure() != null || !task.hasReturned())) {
            throw Frames.rethrow(cause);
        }
        return task.result();
    }

    private void runUntilCompleted(JobNode job) {
        job.invokeOnCompletion(cause -> tasks.add(() -> {}));
        boolean interrupted = false;
        while (!job.isCompleted()) {
            try {
                Failures.guard(job.context(), tasks.take());
            } catch (InterruptedException e) {
                interrupted = true;
                job.cancel(Failures.cancellation("runBlocking was interrupted", e));
            }
        }
        synchronized (this) {
            ended = true;
        }
        // These belong to coroutines that borrowed the dispatcher without being children.
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            Failures.guard(job.context(), task);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void dispatch(CoroutineContext context, Runnable task) {
        if (ended) {
            throw new RejectedExecutionException("runBlocking has returned");
        }
        tasks.add(task);
    }

    @Override
    public String toString() {
        return "runBlocking";
    }
}
