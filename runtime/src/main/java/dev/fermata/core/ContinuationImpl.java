package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/** A frame that runs in its caller's context, and is resumed through that context's interceptor. */
public abstract class ContinuationImpl extends BaseContinuationImpl {
    private final CoroutineContext context;

    /**
     * A frame that has not started.
     *
     * @param completion gives the context and gets the outcome
     */
    protected ContinuationImpl(Continuation<?> completion) {
        super(completion);
        // The test is cheaper than a call through the interface.
        this.context = completion instanceof ContinuationImpl caller ? caller.context : completion.context();
    }

    @Override
    public final CoroutineContext context() {
        return context;
    }

    /** This frame as its interceptor wraps it. The wrapper is made once, and released when a resume finishes the frame. */
    final Continuation<@Nullable Object> intercepted() {
        if (completion instanceof Interception earlier) {
            return earlier.wrapper();
        }
        ContinuationInterceptor interceptor = context.get(ContinuationInterceptor.KEY);
        if (interceptor == null) {
            return this;
        }
        Continuation<@Nullable Object> wrapper = interceptor.interceptContinuation(this);
        if (completion != null) {
            completion = new Interception(interceptor, wrapper, completion);
        }
        return wrapper;
    }
}
