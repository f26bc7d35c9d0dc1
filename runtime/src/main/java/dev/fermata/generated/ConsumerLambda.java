package dev.fermata.generated;

import dev.fermata.SuspendConsumer;
import dev.fermata.linkage.LambdaOfOneArgument;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated {@link SuspendConsumer}. */
public abstract class ConsumerLambda<A extends @Nullable Object, X extends Throwable> extends LambdaOfOneArgument<A>
        implements SuspendConsumer<A, X> {
    /** For generated subclasses. */
    protected ConsumerLambda() {}

    @Override
    public final void accept(A argument) {
        callTwin(c -> invokeLambda(argument, c));
    }
}
