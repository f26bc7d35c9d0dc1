package dev.fermata;

import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
import org.jspecify.annotations.Nullable;

/**
 * What a coroutine is resumed with, when that is more than a value. A bare value stands for itself, which saves an
 * object on each resume.
 */
final class Outcome {
    /** For a value that has no clean-up action, and so is delivered even if the dispatcher rejects it. */
    static final Runnable NEVER_DROP = () -> {};

    final @Nullable Object value;
    final @Nullable Throwable failure;

    /** Takes care of the value if the coroutine cannot get it. */
    final @Nullable Runnable ifDropped;

    private Outcome(@Nullable Object value, @Nullable Throwable failure, @Nullable Runnable ifDropped) {
        this.value = value;
        this.failure = failure;
        this.ifDropped = ifDropped;
    }

    static Outcome failure(Throwable failure) {
        return new Outcome(null, failure, null);
    }

    static @Nullable Object of(@Nullable Object value, @Nullable Runnable ifDropped) {
        return ifDropped == null ? value : new Outcome(value, null, ifDropped);
    }

    static @Nullable Object of(Result<?> result, @Nullable Runnable ifDropped) {
        Throwable failure = result.exceptionOrNull();
        return failure == null ? of(result.getOrNull(), ifDropped) : failure(failure);
    }

    /** Gives the value or throws the failure. */
    @Nullable
    Object open() {
        if (failure != null) {
            throw Frames.rethrow(failure);
        }
        return value;
    }
}
