package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/** The context element that stands between a suspended frame and whoever resumes it, and so chooses the thread. */
public interface ContinuationInterceptor extends CoroutineContext.Element {
    /** The key of every interceptor: a context has at most one. */
    CoroutineContext.Key<ContinuationInterceptor> KEY = new CoroutineContext.Key<>("ContinuationInterceptor");

    @Override
    default CoroutineContext.Key<?> key() {
        return KEY;
    }

    /** Wraps a frame. This is asked once for each frame, and the wrapper is resumed once for each suspension. */
    <T extends @Nullable Object> Continuation<T> interceptContinuation(Continuation<T> continuation);

    /** Takes a wrapper back when its frame has finished. */
    default void releaseInterceptedContinuation(Continuation<?> continuation) {}
}
