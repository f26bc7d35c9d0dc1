package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A frame that runs in its caller's context, and is resumed through that context's interceptor. */
public abstract class ContinuationImpl extends BaseContinuationImpl {
    private final CoroutineContext context;
    private @Nullable Continuation<@Nullable Object> intercepted;

    /** A frame that gives its outcome to {@code completion}. */
    protected ContinuationImpl(Continuation<?> completion) {
        super(completion);
        // The test is cheaper than a call through the interface.
        this.context = completion instanceof ContinuationImpl caller ? caller.context : completion.context();
    }

    @Override
    public final CoroutineContext context() {
        return context;
    }

    /** This frame as its interceptor wraps it. The wrapper is made once, and released when the frame finishes. */
    final Continuation<@Nullable Object> intercepted() {
        Continuation<@Nullable Object> wrapper = intercepted;
        if (wrapper == null) {
            ContinuationInterceptor interceptor = context.get(ContinuationInterceptor.KEY);
            if (interceptor == null) {
                return this;
            }
            wrapper = interceptor.interceptContinuation(this);
            intercepted = wrapper;
        }
        return wrapper;
    }

    final void releaseIntercepted() {
        Continuation<?> wrapper = intercepted;
        if (wrapper != null) {
            intercepted = null;
            requireNonNull(context.get(ContinuationInterceptor.KEY)).releaseInterceptedContinuation(wrapper);
        }
    }
}
