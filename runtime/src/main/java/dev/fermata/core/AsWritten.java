package dev.fermata.core;

import dev.fermata.threads.Carrier;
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
    /**
     * A call of a twin, with all but its continuation.
     *
     * @param <T> the type of the result
     */
    @FunctionalInterface
    public interface TwinCall<T extends @Nullable Object> {
        /**
         * Calls the twin.
         *
         * @param completion what the twin resumes later, if it suspends
         * @return the result, or {@link Intrinsics#COROUTINE_SUSPENDED}
         * @throws Throwable what the twin throws
         */
        @Nullable
        Object call(Continuation<T> completion) throws Throwable;
    }

    private AsWritten() {}

    /**
     * Makes the call on the coroutine's dispatcher, waits until it has an outcome, and returns or throws that. Cancellation
     * does what the twin lets it do.
     *
     * @param twin the call
     * @param <T> the type of the result
     * @return the twin's result
     * @throws MissingStateMachineError unless the caller is a coroutine that runs as written
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // The twin gives a T.
    public static <T extends @Nullable Object> T callTwin(TwinCall<T> twin) {
        Carrier.OwnStack stack = Carrier.current().stack;
        if (stack == null) {
            throw new MissingStateMachineError();
        }
        return (T) stack.call(twin);
    }
}
