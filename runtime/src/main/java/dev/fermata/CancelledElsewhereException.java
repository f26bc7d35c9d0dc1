package dev.fermata;

import java.util.concurrent.CancellationException;

/**
 * A cancellation that was not the coroutine's own, and so is a failure: that of the future or deferred that it awaited, or
 * any other {@code CancellationException} that escaped it.
 */
public final class CancelledElsewhereException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * The failure that stands for {@code cause}.
     *
     * @param cause the cause
     */
    public CancelledElsewhereException(CancellationException cause) {
        super("What this coroutine needed was cancelled by someone else", cause);
    }
}
