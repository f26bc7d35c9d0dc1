package dev.fermata;

import dev.fermata.annotation.Suspend;

/** Suspending code that gives no result and may throw an {@code X}. */
@FunctionalInterface
public interface SuspendRunnable<X extends Throwable> {
    /**
     * Runs the code.
     *
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    void run() throws X;
}
