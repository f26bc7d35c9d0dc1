package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outcome of a computation: a value, which may be null, or a failure. */
public final class Result<T extends @Nullable Object> {
    private final @Nullable T value;
    private final @Nullable Throwable failure;

    private Result(@Nullable T value, @Nullable Throwable failure) {
        this.value = value;
        this.failure = failure;
    }

    /** A result that holds {@code value}. */
    public static <T extends @Nullable Object> Result<T> success(@Nullable T value) {
        return new Result<>(value, null);
    }

    /** A result that holds {@code failure}. */
    public static <T extends @Nullable Object> Result<T> failure(Throwable failure) {
        return new Result<>(null, requireNonNull(failure, "failure"));
    }

    /** Whether this holds a value. */
    public boolean isSuccess() {
        return failure == null;
    }

    /** The value, or null after a failure. */
    public @Nullable T getOrNull() {
        return value;
    }

    /** The failure, or null after a success. */
    public @Nullable Throwable exceptionOrNull() {
        return failure;
    }

    /** Gives the value, or throws the failure itself, even a checked one. */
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
