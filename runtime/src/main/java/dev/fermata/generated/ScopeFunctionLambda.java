package dev.fermata.generated;

import dev.fermata.CoroutineScope;
import dev.fermata.ScopeFunction;
import dev.fermata.linkage.LambdaOfOneArgument;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated {@link ScopeFunction}. */
public abstract class ScopeFunctionLambda<T extends @Nullable Object, X extends Throwable>
        extends LambdaOfOneArgument<CoroutineScope> implements ScopeFunction<T, X> {
    /** For generated subclasses. */
    protected ScopeFunctionLambda() {}

    @Override
    public final T apply(CoroutineScope scope) {
        return callTwin(c -> invokeLambda(scope, c));
    }
}
