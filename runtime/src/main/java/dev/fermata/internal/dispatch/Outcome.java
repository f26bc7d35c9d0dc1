package dev.fermata.internal.dispatch;

import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
import org.jspecify.annotations.Nullable;

/**
 * What a coroutine is resumed with, when that is more than a value. A bare value stands for itself, which saves an
 * object on each resume.
 *
 * <pre>
 * outcome                    if the dispatcher rejects the coroutine
 * a value or a failure       it is delivered all the same
 * a value with ifDropped     that action takes it, and the coroutine gets a cancellation
 * a bare null                it was a mere signal, such as the end of a delay, and the coroutine gets a cancellation
 * </pre>
 */
public final class Outcome {
    private static final Outcome NULL = new Outcome(null, null, null);

    final @Nullable Object value;
    final @Nullable Throwable failure;
    final @Nullable Runnable ifDropped;

    private Outcome(@Nullable Object value, @Nullable Throwable failure, @Nullable Runnable ifDropped) {
        this.value = value;
        this.failure = failure;
        this.ifDropped = ifDropped;
    }

    public static Object failure(Throwable failure) {
        return new Outcome(null, failure, null);
    }

    public static Object value(@Nullable Object value, @Nullable Runnable ifDropped) {
        return ifDropped != null ? new Outcome(value, null, ifDropped) : value == null ? NULL : value;
    }

    public static Object of(Result<?> result, @Nullable Runnable ifDropped) {
        Throwable failure = result.exceptionOrNull();
        return failure == null ? value(result.getOrNull(), ifDropped) : failure(failure);
    }

    /** Gives the value or throws the failure. */
    public @Nullable Object open() {
        if (failure != null) {
            throw Frames.rethrow(failure);
        }
        return value;
    }
}
