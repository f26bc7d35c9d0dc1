package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.CoroutineContext;
import org.jspecify.annotations.Nullable;

/** A dispatcher of the runtime's own, of which the kernel may know more than of a user's. */
public abstract class Dispatcher extends CoroutineDispatcher {
    /** Whether {@link #dispatch} runs code that is not ours. */
    final boolean isForeign;

    Dispatcher(boolean isForeign) {
        this.isForeign = isForeign;
    }

    /** Whether {@link #dispatch} does no more than queue the task, so that the timer thread may call it. */
    boolean onlyQueues() {
        return !isForeign;
    }

    /** Dispatches {@code task} behind all that are waiting. */
    void requeue(CoroutineContext context, Runnable task) {
        dispatch(context, task);
    }

    /** Whether it is certain that no task can run while the current thread is blocked. */
    boolean needsThisThread() {
        return false;
    }

    public static boolean needsThisThread(@Nullable CoroutineDispatcher dispatcher) {
        return dispatcher instanceof Dispatcher own && own.needsThisThread();
    }

    static boolean onlyQueues(@Nullable CoroutineDispatcher dispatcher) {
        return dispatcher instanceof Dispatcher own && own.onlyQueues();
    }
}
