package dev.fermata;

import dev.fermata.annotation.Suspend;
import org.jspecify.annotations.Nullable;

/** Suspending code that gives a {@code T} and may throw an {@code X}. */
@FunctionalInterface
public interface SuspendSupplier<T extends @Nullable Object, X extends Throwable> {
    /**
     * Runs the code.
     *
     * @return the result
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    T get() throws X;
}
