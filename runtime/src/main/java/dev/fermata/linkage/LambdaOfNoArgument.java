package dev.fermata.linkage;

import dev.fermata.core.Continuation;
import dev.fermata.core.SuspendLambda;
import org.jspecify.annotations.Nullable;

/** A lambda of one of the runtime's own interfaces without a parameter, whose twin the runtime calls directly. */
public abstract class LambdaOfNoArgument extends SuspendLambda {
    /** For the classes of {@code dev.fermata.generated}. */
    protected LambdaOfNoArgument() {}

    /** The twin of the interface's method. */
    public abstract @Nullable Object invokeLambda(Continuation<@Nullable Object> completion) throws Throwable;
}
