package dev.fermata.internal.support;

import dev.fermata.Job;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The cancellation of a job, as it is thrown at one suspension point. A whole tree of jobs shares the original, so each
 * throw has a copy of its own, on which a failing {@code close()} can be recorded for that coroutine alone.
 */
public final class Cancellation extends CancellationException {
    private static final long serialVersionUID = 1;

    /** The job that this may end quietly, even if that job is not cancelled. */
    private final transient @Nullable Job addressee;

    private volatile @Nullable Throwable original;

    private Cancellation(CancellationException original, @Nullable Job addressee) {
        super(original.getMessage());
        this.original = original instanceof Cancellation copy ? copy.original : original;
        this.addressee = addressee;
    }

    /** Its type keeps the verifier from loading this class before it is needed. */
    public static CancellationException copyOf(CancellationException original, @Nullable Job addressee) {
        return new Cancellation(original, addressee);
    }

    /** A cancellation for a whole tree of jobs to share. */
    public static CancellationException because(String message, @Nullable Throwable cause) {
        CancellationException cancellation = new CancellationException(message);
        cancellation.initCause(cause);
        return cancellation;
    }

    public static boolean isMeantFor(Job job, Throwable thrown) {
        return thrown instanceof Cancellation copy && copy.addressee == job;
    }

    void forgetCause() {
        original = null;
    }

    @Override
    public synchronized @Nullable Throwable getCause() {
        return original;
    }

    /** The cause shows who cancelled, which is what a reader wants to know. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
