package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.coroutines.Task;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A job that gives a {@code T} or fails, perhaps with an {@code X}. */
public sealed interface Deferred<T extends @Nullable Object, X extends Throwable> extends Job permits Task {
    /**
     * Waits for the result, or throws the failure. If the caller is cancelled this throws, and the job runs on.
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @return the value
     * @throws CancelledElsewhereException if this job was cancelled before it gave a value, and the caller was not
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    default T await() throws X {
        return AsWritten.callTwin(c -> await(c));
    }

    /** The twin of {@link #await()}. */
    @Nullable
    Object await(Continuation<? super T> completion) throws X;

    @Override
    CompletableFuture<T> asFuture();
}
