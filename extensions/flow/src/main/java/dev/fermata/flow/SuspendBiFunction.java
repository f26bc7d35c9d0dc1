package dev.fermata.flow;

import dev.fermata.annotation.Suspend;
import org.jspecify.annotations.Nullable;

/**
 * Suspending code that turns two values into one.
 *
 * @param <A> the type of the first argument
 * @param <B> the type of the second argument
 * @param <R> the type of the result
 * @param <X> what it may throw
 */
@FunctionalInterface
public interface SuspendBiFunction<
        A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object, X extends Throwable> {
    /**
     * Runs the code, in the calling coroutine.
     *
     * @param first the first argument
     * @param second the second argument
     * @return the result
     * @throws X if the code does
     */
    @Suspend
    R apply(A first, B second) throws X;
}
