package dev.fermata.generated;

import dev.fermata.SuspendRunnable;
import dev.fermata.linkage.LambdaOfNoArgument;

/** The superclass of a generated {@link SuspendRunnable}. */
public abstract class RunnableLambda<X extends Throwable> extends LambdaOfNoArgument implements SuspendRunnable<X> {
    /** For generated subclasses. */
    protected RunnableLambda() {}

    @Override
    public final void run() {
        callTwin(c -> invokeLambda(c));
    }
}
