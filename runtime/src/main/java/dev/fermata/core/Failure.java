package dev.fermata.core;

/** Carries an exception where a value is expected. It is private, so no value of a user's can be mistaken for it. */
record Failure(Throwable exception) {

    /** Throws {@code exception} as it is, whatever the caller declares. */
    @SuppressWarnings("unchecked")
    static <X extends Throwable> RuntimeException sneak(Throwable exception) throws X {
        throw (X) exception;
    }
}
