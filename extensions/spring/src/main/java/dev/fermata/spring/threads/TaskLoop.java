package dev.fermata.spring.threads;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Job;
import dev.fermata.Registration;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.ThreadBinding;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A thread that waits for one call, and is the dispatcher of that call meanwhile. */
final class TaskLoop extends CoroutineDispatcher implements ThreadBinding.WaitingThread {
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final @Nullable Job waiting;
    private final @Nullable ContinuationInterceptor clock;
    private volatile boolean hasEnded;

    /** An interrupt cancels {@code waiting}. Time is that of {@code clock}, which may be virtual. */
    TaskLoop(@Nullable Job waiting, @Nullable ContinuationInterceptor clock) {
        this.waiting = waiting;
        this.clock = clock;
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        tasks.add(task);
        if (hasEnded && tasks.remove(task)) {
            throw new RejectedExecutionException("The call for which the thread waited has returned");
        }
    }

    @Override
    public Registration schedule(Duration delay, Runnable action) {
        return clock instanceof CoroutineDispatcher callers
                ? callers.schedule(delay, action)
                : super.schedule(delay, action);
    }

    @Override
    public ContinuationInterceptor dispatcher() {
        return this;
    }

    /** The call must end before whatever surrounds it, so an interrupt does not end the wait. It stays set. */
    @Override
    public void runUntil(BooleanSupplier isDone) {
        boolean interrupted = false;
        while (!isDone.getAsBoolean()) {
            try {
                tasks.take().run();
            } catch (InterruptedException e) {
                interrupted = true;
                if (waiting != null) {
                    waiting.cancel();
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** What is left belongs to coroutines that borrowed the dispatcher without being children. */
    void end() {
        hasEnded = true;
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }

    @Override
    public String toString() {
        return "the thread of a request or of advice";
    }
}
