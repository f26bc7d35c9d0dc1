package dev.fermata.flow.internal;

import dev.fermata.CancelledElsewhereException;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Recognises a cancellation that a producer has wrapped, as {@code catch (Exception e)} and a rethrow do. */
public final class Cancellations {
    /** Causes and suppressed exceptions may form a ring. */
    private static final int DEEPEST = 16;

    private Cancellations() {}

    /** Whether {@code thrown} tells of nothing but cancellations. Ask only about code that has been cancelled. */
    public static boolean areAllOf(Throwable thrown) {
        return areAllOf(thrown, DEEPEST);
    }

    private static boolean areAllOf(Throwable thrown, int depth) {
        Throwable cause = thrown.getCause();
        return depth > 0
                && !(thrown instanceof CancelledElsewhereException)
                && (thrown instanceof CancellationException || (cause != null && areAllOf(cause, depth - 1)))
                && Stream.of(thrown.getSuppressed()).allMatch(other -> areAllOf(other, depth - 1));
    }
}
