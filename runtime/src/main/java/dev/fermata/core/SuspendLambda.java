package dev.fermata.core;

import dev.fermata.companions.Locations;
import dev.fermata.threads.Carrier;
import org.jspecify.annotations.Nullable;

/**
 * A lambda that suspends. It holds only the captured values; each invocation has a frame of its own, so one lambda may
 * be running many times at once. It is not itself a frame, whose methods could clash with those of its interface.
 *
 * <p>A subclass declares the twin of its interface's method as {@code invokeLambda}, with that method's parameters and a
 * continuation.
 */
public abstract class SuspendLambda {
    /** For generated subclasses. */
    protected SuspendLambda() {}

    /**
     * The body of the interface's own method, which only code that runs as written may call.
     *
     * @param twin the call of {@code invokeLambda}
     * @param <T> the type of the result
     * @return the result
     */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // The twin gives a T.
    protected final <T extends @Nullable Object> T callTwin(AsWritten.TwinCall<@Nullable Object> twin) {
        if (Carrier.current().stack == null) {
            throw new MissingStateMachineError("The lambda at " + Locations.ofLambda(getClass()));
        }
        return (T) AsWritten.callTwin(twin);
    }
}
