package dev.fermata.core;

import dev.fermata.debug.Diagnosis;

/** A suspending method was reached without its state machine. It is an error so that no broad catch can hide it. */
public final class MissingStateMachineError extends LinkageError {
    private static final long serialVersionUID = 1;

    /**
     * An error whose message says how a method was reached, and what to do.
     *
     * @param method the name of the method that has no machine to run
     */
    public MissingStateMachineError(String method) {
        super(Diagnosis.message(method, MissingStateMachineError.class));
    }

    /** For the method that called the bridge. */
    MissingStateMachineError() {
        super(Diagnosis.message(null, MissingStateMachineError.class, AsWritten.class));
    }
}
