package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a computation: a value, which may be null, or a failure. It is immutable.
 *
 * @param <T> the type of the value
 */
public final class Result<T extends @Nullable Object> {
    private final @Nullable T value;
    private final @Nullable Throwable failure;

    private Result(@Nullable T value, @Nullable Throwable failure) {
        this.value = value;
        this.failure = failure;
    }

    /**
     * A success.
     *
     * @param value what it holds, which may be null
     * @param <T> the type of the value
     * @return the result
     */
    public static <T extends @Nullable Object> Result<T> success(@Nullable T value) {
        return new Result<>(value, null);
    }

    /**
     * A failure.
     *
     * @param failure what it holds
     * @param <T> the type that the value would have had
     * @return the result
     */
    public static <T extends @Nullable Object> Result<T> failure(Throwable failure) {
        return new Result<>(null, requireNonNull(failure, "failure"));
    }

    /**
     * Tells a success from a failure.
     *
     * @return true if this holds a value
     */
    public boolean isSuccess() {
        return failure == null;
    }

    /**
     * The value, without throwing.
     *
     * @return the value, or null after a failure
     */
    public @Nullable T getOrNull() {
        return value;
    }

    /**
     * The failure, without throwing.
     *
     * @return the failure, or null after a success
     */
    public @Nullable Throwable exceptionOrNull() {
        return failure;
    }

    /**
     * Gives the value, or throws the failure itself, even a checked one.
     *
     * @return the value
     */
    @SuppressWarnings("NullAway") // A success holds null only if T allows it.
    public T getOrThrow() {
        if (failure != null) {
            throw Failure.sneak(failure);
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Result<?> that
                && Objects.equals(value, that.value)
                && Objects.equals(failure, that.failure);
    }

    @Override
    public int hashCode() {
        return Objects.hash(value, failure);
    }

    @Override
    public String toString() {
        return failure == null ? "Success(" + value + ")" : "Failure(" + failure + ")";
    }
}
