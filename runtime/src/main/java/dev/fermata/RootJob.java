package dev.fermata;

import dev.fermata.core.CoroutineContext;

/** The job of a {@link RootScope}. It has no body, and ends when it is cancelled and its children have ended. */
final class RootJob extends JobNode {
    RootJob(CoroutineContext context) {
        super(null, context);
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
