package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rest of a suspended computation, waiting for a {@code T}. It is resumed once. */
public interface Continuation<T extends @Nullable Object> {
    /** The context of the coroutine that this continues. */
    CoroutineContext context();

    /** Goes on with a value or a failure. */
    void resumeWith(Result<? extends T> result);

    /** Goes on with {@code value}. */
    default void resume(@Nullable T value) {
        resumeWith(Result.success(value));
    }

    /** Goes on by throwing {@code exception} at the suspension point. */
    default void resumeWithException(Throwable exception) {
        resumeWith(Result.failure(exception));
    }

    /** A continuation that hands its result to {@code consumer}. */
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
