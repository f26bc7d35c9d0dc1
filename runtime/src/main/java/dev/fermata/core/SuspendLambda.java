package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/**
 * A lambda that suspends. It holds only the captured values; each invocation has a frame of its own, so one lambda may
 * be running many times at once. It is not itself a frame, whose methods could clash with those of its interface.
 */
public abstract class SuspendLambda {
    /** For generated subclasses. */
    protected SuspendLambda() {}

    /** The twin of the lambda's functional method, with that method's arguments in an array. */
    public abstract @Nullable Object invokeLambda(
            @Nullable Object[] arguments, Continuation<@Nullable Object> completion) throws Throwable;
}
