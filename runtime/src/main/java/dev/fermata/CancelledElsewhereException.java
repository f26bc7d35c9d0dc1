package dev.fermata;

import java.util.concurrent.CancellationException;

/** The awaited future or deferred was cancelled, and the coroutine that awaited it was not. This is a failure. */
public final class CancelledElsewhereException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CancelledElsewhereException(CancellationException cause) {
        super("What this coroutine awaited was cancelled by someone else", cause);
    }
}
