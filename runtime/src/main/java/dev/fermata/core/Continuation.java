package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rest of a suspended coroutine, waiting for a {@code T}. A callback resumes it, once:
 *
 * <pre>{@code
 * String line = suspendCoroutine(waiter -> console.readLine(waiter::resume));
 * }</pre>
 *
 * Any thread may resume the continuation that {@code suspendCoroutine} or {@code suspendCancellableCoroutine} gives, and the
 * coroutine then goes on on its own dispatcher. A second resume throws {@code IllegalStateException}.
 *
 * @param <T> the type of the value
 */
public interface Continuation<T extends @Nullable Object> {
    /**
     * The context of the coroutine that this continues.
     *
     * @return that context
     */
    CoroutineContext context();

    /**
     * Goes on with a value or a failure.
     *
     * @param result what the suspending call returns or throws
     */
    void resumeWith(Result<? extends T> result);

    /**
     * Goes on with a value.
     *
     * @param value what the suspending call returns; null if that is {@code void}
     */
    default void resume(@Nullable T value) {
        resumeWith(Result.success(value));
    }

    /**
     * Goes on with a failure.
     *
     * @param exception what the suspending call throws, unwrapped, even if it is checked
     */
    default void resumeWithException(Throwable exception) {
        resumeWith(Result.failure(exception));
    }

    /**
     * A continuation in which a coroutine can end, as for {@code startCoroutine}.
     *
     * @param context the context of that coroutine
     * @param consumer gets the outcome, on the thread on which the coroutine ends
     * @param <T> the type of the value
     * @return the continuation
     */
    static <T extends @Nullable Object> Continuation<T> of(
            CoroutineContext context, Consumer<? super Result<T>> consumer) {
        requireNonNull(context, "context");
        requireNonNull(consumer, "consumer");
        return new Continuation<>() {
            @Override
            public CoroutineContext context() {
                return context;
            }

            @Override
            @SuppressWarnings("unchecked") // A result is immutable, hence covariant.
            public void resumeWith(Result<? extends T> result) {
                consumer.accept((Result<T>) result);
            }
        };
    }
}
