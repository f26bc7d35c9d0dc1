package dev.fermata;

import dev.fermata.annotation.Suspend;
import org.jspecify.annotations.Nullable;

/** Suspending code that takes an {@code A}, has no result and may throw an {@code X}. */
@FunctionalInterface
public interface SuspendConsumer<A extends @Nullable Object, X extends Throwable> {
    /**
     * Runs the code.
     *
     * @param argument the argument
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    void accept(A argument) throws X;
}
