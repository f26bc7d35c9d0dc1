package dev.fermata.generated;

import dev.fermata.SuspendSupplier;
import dev.fermata.linkage.LambdaOfNoArgument;
import org.jspecify.annotations.Nullable;

/** The superclass of a generated {@link SuspendSupplier}. */
public abstract class SupplierLambda<T extends @Nullable Object, X extends Throwable> extends LambdaOfNoArgument
        implements SuspendSupplier<T, X> {
    /** For generated subclasses. */
    protected SupplierLambda() {}

    @Override
    public final T get() {
        return callTwin(c -> invokeLambda(c));
    }
}
