package dev.fermata;

import java.time.Duration;

/**
 * A time limit has passed, such as that of {@code withTimeout} or of a flow's {@code timeout}. This is a failure, not a
 * cancellation, so an uncaught one is reported.
 */
public final class TimedOutException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * Says that {@code limit} has passed.
     *
     * @param limit the time limit
     */
    public TimedOutException(Duration limit) {
        super("Timed out after " + limit);
    }
}
