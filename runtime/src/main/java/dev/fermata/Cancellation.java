package dev.fermata;

import java.util.concurrent.CancellationException;

/**
 * The cancellation of a job, as it is thrown at one suspension point. A whole tree of jobs shares the original, so each
 * throw has a copy of its own, on which a failing {@code close()} can be recorded for that coroutine alone.
 */
final class Cancellation extends CancellationException {
    private static final long serialVersionUID = 1;

    Cancellation(CancellationException original) {
        super(original.getMessage());
        initCause(original instanceof Cancellation copy ? copy.getCause() : original);
    }

    /** As the constructor, with a type that keeps the verifier from loading this class before it is needed. */
    static CancellationException copyOf(CancellationException original) {
        return new Cancellation(original);
    }

    /** The cause shows who cancelled, which is what a reader wants to know. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
