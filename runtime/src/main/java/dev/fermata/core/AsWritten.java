package dev.fermata.core;

import dev.fermata.debug.WrittenFrame;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Strand;
import org.jspecify.annotations.Nullable;

/**
 * The bridge from a method as written to its hand-written twin. With {@code -Dfermata.asWritten=true} the methods that
 * you wrote run in place of their machines, so the plain body of such a method must call its twin:
 *
 * <pre>{@code
 * @Suspend String read(int length) {
 *     return AsWritten.callTwin(c -> read(length, c));
 * }
 *
 * Object read(int length, Continuation<? super String> completion) {
 *     return "x".repeat(length);
 * }
 * }</pre>
 */
public final class AsWritten {
    /** A call of a twin, with all but its continuation. */
    @FunctionalInterface
    public interface TwinCall<T extends @Nullable Object> {
        /** Returns the result, throws, or returns {@code COROUTINE_SUSPENDED} and resumes {@code completion} later. */
        @Nullable
        Object call(Continuation<T> completion) throws Throwable;
    }

    private AsWritten() {}

    /**
     * Makes the call on the coroutine's dispatcher, waits until it has an outcome, and returns or throws that. Cancellation
     * does what the twin lets it do.
     *
     * @throws MissingStateMachineError unless the caller is a coroutine that runs as written
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // The twin gives a T.
    public static <T extends @Nullable Object> T callTwin(TwinCall<T> twin) {
        Strand strand = Carrier.AS_WRITTEN ? Strand.current() : null;
        if (strand == null) {
            throw new MissingStateMachineError();
        }
        return (T) WrittenFrame.call(strand, (TwinCall<@Nullable Object>) twin);
    }
}
