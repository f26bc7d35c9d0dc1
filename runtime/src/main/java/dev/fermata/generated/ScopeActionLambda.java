package dev.fermata.generated;

import dev.fermata.CoroutineScope;
import dev.fermata.ScopeAction;
import dev.fermata.linkage.LambdaOfOneArgument;

/** The superclass of a generated {@link ScopeAction}. */
public abstract class ScopeActionLambda<X extends Throwable> extends LambdaOfOneArgument<CoroutineScope>
        implements ScopeAction<X> {
    /** For generated subclasses. */
    protected ScopeActionLambda() {}

    @Override
    public final void run(CoroutineScope scope) {
        callTwin(c -> invokeLambda(scope, c));
    }
}
