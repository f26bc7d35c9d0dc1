package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/**
 * A computation that has not started, and can start any number of times. The {@link dev.fermata.Block} that an entry point
 * gives is one.
 *
 * @param <T> the type of the result
 */
public abstract class CoroutineBody<T extends @Nullable Object> {
    /** For subclasses. */
    protected CoroutineBody() {}

    /**
     * Runs the computation on this thread, up to its first suspension.
     *
     * @param completion is resumed with the outcome, if the computation suspends
     * @return the result, or {@link Intrinsics#COROUTINE_SUSPENDED}
     * @throws Throwable what the computation throws before it suspends
     */
    public abstract @Nullable Object get(Continuation<? super T> completion) throws Throwable;

    /**
     * Runs the computation as the whole of a coroutine, which in {@linkplain AsWritten as-written mode} needs a stack.
     *
     * @param completion as for {@link #get}
     * @return as {@link #get} does
     * @throws Throwable as {@link #get} does
     */
    protected @Nullable Object start(Continuation<? super T> completion) throws Throwable {
        return get(completion);
    }
}
