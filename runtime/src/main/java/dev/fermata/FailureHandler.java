package dev.fermata;

import dev.fermata.core.CoroutineContext;

/** Takes the failures that no caller will see. Without one they go to the thread's uncaught exception handler. */
@FunctionalInterface
public interface FailureHandler extends CoroutineContext.Element {
    /** The key of the handler in a context. */
    CoroutineContext.Key<FailureHandler> KEY = new CoroutineContext.Key<>("FailureHandler");

    /**
     * Handles a failure of the coroutine that has {@code context}. It may be called on any thread.
     *
     * @param context the coroutine's context
     * @param failure the failure
     */
    void handle(CoroutineContext context, Throwable failure);

    @Override
    default CoroutineContext.Key<?> key() {
        return KEY;
    }
}
