package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the wrapper that an interceptor made for a frame. It stands in place of the frame's caller, so that the many frames
 * that are never wrapped need no field for it.
 */
record Interception(
        ContinuationInterceptor interceptor,
        Continuation<@Nullable Object> wrapper,
        Continuation<@Nullable Object> caller)
        implements Continuation<@Nullable Object> {
    /** For when the frame has finished. It gives the real caller. */
    Continuation<@Nullable Object> release() {
        interceptor.releaseInterceptedContinuation(wrapper);
        return caller;
    }

    @Override
    public CoroutineContext context() {
        return caller.context();
    }

    @Override
    public void resumeWith(Result<?> result) {
        release().resumeWith(result);
    }
}
