package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/** Carries an exception where a value is expected. It is private, so no value of a user's can be mistaken for it. */
record Failure(Throwable exception) {
    /** The value of a result, or its exception in a carrier. */
    static @Nullable Object outcomeOf(Result<?> result) {
        Throwable exception = result.exceptionOrNull();
        return exception == null ? result.getOrNull() : new Failure(exception);
    }

    /** Throws {@code exception} as it is, whatever the caller declares. */
    @SuppressWarnings("unchecked")
    static <X extends Throwable> RuntimeException sneak(Throwable exception) throws X {
        throw (X) exception;
    }
}
