package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.CoroutineContext;
import org.jspecify.annotations.Nullable;

/** A dispatcher of the runtime's own, of which the kernel may know more than of a user's. */
public abstract class Dispatcher extends CoroutineDispatcher {
    /** Whether a dispatcher can run a task while the current thread is blocked. */
    public enum Spare {
        YES,
        NO,
        UNKNOWN
    }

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

    Spare spare() {
        return Spare.YES;
    }

    public static Spare spareOf(CoroutineDispatcher dispatcher) {
        if (dispatcher instanceof Dispatcher own) {
            return own.spare();
        }
        return Sighting.of(dispatcher).isOnlyOfThisThread() ? Spare.UNKNOWN : Spare.YES;
    }

    static boolean onlyQueues(@Nullable CoroutineDispatcher dispatcher) {
        return dispatcher instanceof Dispatcher own && own.onlyQueues();
    }
}
