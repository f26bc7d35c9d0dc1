package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/**
 * The context element that stands between a suspended frame and whoever resumes it, and so chooses the thread. To run
 * coroutines on threads of your own, {@link dev.fermata.Dispatchers#from} is simpler.
 */
public interface ContinuationInterceptor extends CoroutineContext.Element {
    /** The key of every interceptor: a context has at most one. */
    CoroutineContext.Key<ContinuationInterceptor> KEY = new CoroutineContext.Key<>("ContinuationInterceptor");

    @Override
    default CoroutineContext.Key<?> key() {
        return KEY;
    }

    /**
     * Wraps a frame. This is asked once for each frame, and the wrapper is resumed, from any thread, once for each suspension.
     *
     * @param continuation the frame
     * @param <T> the type of the value that it waits for
     * @return a continuation that resumes the frame on the right thread
     */
    <T extends @Nullable Object> Continuation<T> interceptContinuation(Continuation<T> continuation);

    /**
     * Takes a wrapper back, on the thread on which its frame has finished. It is not called for a frame that finishes
     * without ever having suspended.
     *
     * @param continuation what {@link #interceptContinuation} gave
     */
    default void releaseInterceptedContinuation(Continuation<?> continuation) {}
}
