package dev.fermata.generated;

import dev.fermata.SuspendFunction;
import dev.fermata.linkage.LambdaOfOneArgument;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated {@link SuspendFunction}. */
public abstract class FunctionLambda<A extends @Nullable Object, R extends @Nullable Object, X extends Throwable>
        extends LambdaOfOneArgument<A> implements SuspendFunction<A, R, X> {
    /** For generated subclasses. */
    protected FunctionLambda() {}

    @Override
    public final R apply(A argument) {
        return callTwin(c -> invokeLambda(argument, c));
    }
}
