package dev.fermata;

import dev.fermata.core.CoroutineContext;

/** The job of a {@link RootScope}. It has no body, and ends when it is cancelled and its children have ended. */
final class RootJob extends JobNode {
    RootJob(CoroutineContext context) {
        // With the default named here, the children share one setting.
        super(null, Task.withInterceptor(context));
    }

    @Override
    boolean supervises() {
        return true;
    }

    @Override
    boolean isOpen() {
        return !isCancelled();
    }

    @Override
    void onCancelled() {
        finishBody();
    }

    @Override
    String kind() {
        return "root scope";
    }
}
