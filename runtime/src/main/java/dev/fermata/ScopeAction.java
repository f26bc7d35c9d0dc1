package dev.fermata;

import dev.fermata.annotation.Suspend;

/** Suspending code that may start children in a scope, and gives no result. */
@FunctionalInterface
public interface ScopeAction<X extends Throwable> {
    /** Runs the code. */
    @Suspend
    void run(CoroutineScope scope) throws X;
}
