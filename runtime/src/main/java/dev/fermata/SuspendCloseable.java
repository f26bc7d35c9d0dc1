package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.coroutines.ScopeJob;
import dev.fermata.internal.frames.Bodies;
import org.jspecify.annotations.Nullable;

/**
 * A resource whose closing suspends. In a {@code try} of suspending code it is closed to the end, even after a cancellation.
 *
 * <pre>{@code
 * Upload upload = begin(file);
 * try (SuspendCloseable<IOException> aborting = () -> abort(upload)) {
 *     sendParts(upload);
 * }
 * }</pre>
 *
 * @param <X> the checked exception that closing may throw
 */
@FunctionalInterface
@SuppressWarnings("try")
public interface SuspendCloseable<X extends Exception> extends AutoCloseable {
    /**
     * Releases the resource. Implement this, and call {@link #close}.
     *
     * @throws X if the resource could not be released
     */
    @Suspend
    void cleanUp() throws X;

    /**
     * Runs {@link #cleanUp} under {@link Coroutines#nonCancellable(SuspendRunnable)}, on the caller's dispatcher. It suspends,
     * so plain code that holds this as an {@code AutoCloseable} cannot call it.
     *
     * @throws X if {@link #cleanUp} does
     */
    @Override
    @Suspend
    default void close() throws X {
        AsWritten.<@Nullable Void>callTwin(this::close);
    }

    /** The twin of {@link #close()}. */
    default @Nullable Object close(Continuation<? super @Nullable Void> completion) throws X {
        return ScopeJob.nonCancellable(Bodies.cleaningUp(this), completion);
    }
}
