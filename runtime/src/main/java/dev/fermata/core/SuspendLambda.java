package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/**
 * A lambda that suspends. It holds only the captured values; each invocation has a frame of its own, so one lambda may
 * be running many times at once. It is not itself a frame, whose methods could clash with those of its interface.
 */
public abstract class SuspendLambda {
    /** For generated subclasses. */
    protected SuspendLambda() {}

    /**
     * The twin of the lambda's functional method.
     *
     * @param arguments that method's arguments, with primitives boxed
     * @param completion is resumed with the outcome, if the lambda suspends
     * @return the result, or {@link Intrinsics#COROUTINE_SUSPENDED}
     * @throws Throwable what the lambda throws before it suspends
     */
    public abstract @Nullable Object invokeLambda(
            @Nullable Object[] arguments, Continuation<@Nullable Object> completion) throws Throwable;
}
