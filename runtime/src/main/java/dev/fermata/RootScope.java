package dev.fermata;

import dev.fermata.core.CoroutineContext;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A scope that plain code owns. It supervises: a child's failure goes to the {@link FailureHandler} and leaves the
 * other children running.
 */
public final class RootScope implements CoroutineScope, AutoCloseable {
    private final RootJob job;

    RootScope(CoroutineContext context) {
        this.job = new RootJob(context);
    }

    @Override
    public CoroutineContext context() {
        return job.context();
    }

    /**
     * Cancels the children and waits until they have ended. An interrupt does not end the wait, and stays set.
     *
     * <p>Their clean-up needs their dispatcher, so on that dispatcher's only thread, or in a child, call
     * {@code job().cancel()} instead, which does not wait.
     */
    @Override
    public void close() {
        job.cancel();
        CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
        job.invokeOnCompletion(cause -> ended.complete(null));
        Trampoline.runQueued();
        ended.join();
    }
}
