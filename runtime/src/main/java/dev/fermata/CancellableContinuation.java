package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.internal.waits.CallbackSuspension;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A continuation that cancellation can resume first. Of a resume and a cancellation exactly one wins. A value that wins
 * is delivered, even if the job is cancelled a moment later; a resume that loses is ignored; a second resume throws
 * {@link IllegalStateException}.
 */
public sealed interface CancellableContinuation<T extends @Nullable Object> extends Continuation<T>
        permits CallbackSuspension {
    /**
     * Whether it has been neither resumed nor cancelled.
     *
     * @return true if so, at this moment
     */
    boolean isActive();

    /**
     * Resumes it with a {@link CancellationException}, without cancelling the job, and tells whether this call won.
     *
     * @return true if this call ended the wait
     */
    boolean cancel();

    /**
     * Has {@code handler} called once if it is cancelled, or now if it was. The handler may run on any thread, before
     * the coroutine goes on, and should be quick.
     *
     * @param handler gets the cancellation
     * @throws IllegalStateException if it has a handler already
     */
    void invokeOnCancellation(Consumer<? super CancellationException> handler);

    /**
     * Resumes with a value that must not be dropped: if the coroutine cannot take it, {@code cleanUp} does.
     *
     * @param value the value
     * @param cleanUp takes a value that cannot be delivered; it may run on any thread
     */
    void resume(T value, Consumer<? super T> cleanUp);
}
