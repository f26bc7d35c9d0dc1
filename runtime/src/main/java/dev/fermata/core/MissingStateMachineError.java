package dev.fermata.core;

/** A suspending method was reached without its state machine. It is an error so that no broad catch can hide it. */
public final class MissingStateMachineError extends LinkageError {
    private static final long serialVersionUID = 1;

    /** For the plain form of {@code method}, which only a state machine may call, and then through its twin. */
    public MissingStateMachineError(String method) {
        super(method + " was reached without its state machine. Compile the suspending code with fermata-processor on"
                + " the annotation processor path, and start it through its companion, as in"
                + " runBlocking(FooCoroutines.m()), not by reflection or through a proxy. A JUnit test needs"
                + " @ExtendWith(FermataExtension.class).");
    }
}
