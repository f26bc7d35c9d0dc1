package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.jobs.JobNode;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running piece of work, and a node in the tree of scopes. It completes only after its children.
 *
 * <p>A coroutine finds its own job in its context. A job in a context given to a builder is ignored: the parent of a
 * coroutine is always the scope that started it.
 */
public sealed interface Job extends CoroutineContext.Element permits Deferred, JobNode {
    /** The key of the job in a context. */
    CoroutineContext.Key<Job> KEY = new CoroutineContext.Key<>("Job");

    /**
     * Starts a lazy job, and tells whether this call did so.
     *
     * @return false if it had started or was cancelled
     */
    boolean start();

    /**
     * Whether it has started, and is neither cancelled nor completed.
     *
     * @return true if so, at this moment
     */
    boolean isActive();

    /**
     * Whether it was cancelled or has failed. Its {@code finally} blocks may still be running.
     *
     * @return true if so
     */
    boolean isCancelled();

    /**
     * Whether it has ended, in whatever way, and so have its children.
     *
     * @return true if so
     */
    boolean isCompleted();

    /** Asks it and its children to stop: each cancellable suspension in them throws from now on. It does not wait. */
    void cancel();

    /**
     * Waits until it has completed, in whatever way. If the caller is cancelled this throws, and the job runs on.
     *
     * <pre>{@code
     * upload.join();
     * show(upload.isCancelled() ? "Not sent" : "Sent");
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @throws IllegalStateException if the caller is this job or under it, so that the wait could never end
     */
    @Suspend
    default void join() {
        AsWritten.<@Nullable Void>callTwin(c -> join(c));
    }

    /** The twin of {@link #join()}. */
    @Nullable
    Object join(Continuation<? super @Nullable Void> completion);

    /**
     * Cancels it, and waits as {@link #join()} does until its clean-up has ended.
     *
     * <pre>{@code
     * upload.cancelAndJoin();
     * show("The upload has cleaned up");
     * }</pre>
     */
    @Suspend
    default void cancelAndJoin() {
        AsWritten.<@Nullable Void>callTwin(c -> cancelAndJoin(c));
    }

    /** The twin of {@link #cancelAndJoin()}. */
    default @Nullable Object cancelAndJoin(Continuation<? super @Nullable Void> completion) {
        cancel();
        return join(completion);
    }

    /**
     * Has {@code handler} called once on completion, or now if that is past. It gets null after a success, and else the
     * failure or the {@code CancellationException}. It may run on any thread, and should be quick.
     *
     * @param handler gets null or the cause
     * @return what removes the handler
     */
    Registration invokeOnCompletion(Consumer<? super @Nullable Throwable> handler);

    /**
     * A future that completes with this job, for plain code to wait on. Cancelling it cancels the job.
     *
     * @return the future
     */
    CompletableFuture<?> asFuture();

    /**
     * This job and those under it, each with its name, its state and where it is suspended.
     *
     * @return a line for each job and each suspended call
     */
    String dump();

    /**
     * Who waits for this job as part of its own work. A library can follow this outwards, through the job in each
     * continuation's context, to tell whether code belongs to one coroutine or to a child of it.
     *
     * @return the continuation that called {@code coroutineScope}, {@code withContext}, {@code withTimeout} or their like,
     *     which you must not resume; null for the job of {@code launch}, {@code async} or a root scope
     */
    @Nullable
    Continuation<?> caller();
}
