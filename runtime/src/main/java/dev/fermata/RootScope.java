package dev.fermata;

import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.coroutines.BlockingWait;
import dev.fermata.internal.coroutines.RootJob;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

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
     * @throws IllegalStateException if the wait could never end, because this is called in a child or on the only thread
     *     of a child's dispatcher. The children are cancelled all the same. Use {@link #shutdown} there.
     */
    @Override
    public void close() {
        BlockingWait.close(job);
    }

    /**
     * Refuses new children, lets those that run finish within {@code limit}, and then cancels the rest. It does not
     * block.
     *
     * <pre>{@code
     * boolean allFinished = await(tasks.shutdown(Duration.ofSeconds(30)));
     * }</pre>
     *
     * @param limit how long the children may take to finish
     * @return a future that completes once all have ended, their clean-up included: with true if the scope did not have
     *     to be cancelled. Cancelling or completing the future cancels them at once.
     */
    public CompletableFuture<Boolean> shutdown(Duration limit) {
        return job.shutdown(limit);
    }
}
