package dev.fermata.temporal;

/** An undo has failed, so the effect of its step may still be there. The cause is what the undo threw. */
public final class UndoFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The name of the method. */
    private final String undo;

    UndoFailedException(String undo, Throwable cause) {
        super("The undo " + undo + " failed: " + cause, cause);
        this.undo = undo;
    }

    /**
     * Which undo it was.
     *
     * @return the name of its method
     */
    public String undo() {
        return undo;
    }
}
