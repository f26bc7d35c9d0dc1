package dev.fermata;

import dev.fermata.annotation.Suspend;

/** Suspending code that may start children in a scope, and gives no result. */
@FunctionalInterface
public interface ScopeAction<X extends Throwable> {
    /**
     * Runs the code.
     *
     * @param scope starts the children
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    void run(CoroutineScope scope) throws X;
}
