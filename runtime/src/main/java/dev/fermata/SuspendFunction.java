package dev.fermata;

import dev.fermata.annotation.Suspend;
import org.jspecify.annotations.Nullable;

/** Suspending code that turns an {@code A} into an {@code R} and may throw an {@code X}. */
@FunctionalInterface
public interface SuspendFunction<A extends @Nullable Object, R extends @Nullable Object, X extends Throwable> {
    /**
     * Runs the code.
     *
     * @param argument the argument
     * @return the result
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    R apply(A argument) throws X;
}
