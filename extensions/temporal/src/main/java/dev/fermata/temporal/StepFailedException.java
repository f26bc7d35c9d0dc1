package dev.fermata.temporal;

import dev.fermata.temporal.stored.Fault;
import org.jspecify.annotations.Nullable;

/**
 * Stands for an exception of a step or an undo that cannot be rebuilt here. Its class is missing or has changed, it has a
 * field that is not plain data, or it takes more than 48 KB. Temporal's history has its stack trace.
 */
public final class StepFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The name of the class. */
    private final String type;

    StepFailedException(String step, Fault fault, String reason, @Nullable Throwable cause) {
        super(
                step + " threw " + fault.type() + ": " + fault.message() + " (It cannot be rebuilt, as " + reason + ")",
                cause);
        this.type = fault.type();
    }

    /**
     * What was thrown.
     *
     * @return the full name of its class
     */
    public String type() {
        return type;
    }
}
