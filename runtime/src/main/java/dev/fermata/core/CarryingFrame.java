package dev.fermata.core;

import dev.fermata.carried.CarriedValues;
import dev.fermata.threads.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * Stands in front of a caller that is about to wait, with the values that its carried thread-locals had then. They are
 * taken before anyone can resume the caller, so its next turn cannot race with the end of this one.
 *
 * <p>Whoever resumes this frame has the values on its thread for as long as the caller runs. A callee that finishes
 * passes through it without that, since the thread then has the coroutine's later values.
 */
public final class CarryingFrame extends ContinuationImpl {
    private @Nullable CarriedValues values;

    private CarryingFrame(Continuation<?> caller, CarriedValues values) {
        super(caller);
        this.values = values;
    }

    /** What to resume in place of {@code caller}, which is running on this thread. With nothing to carry, that is itself. */
    public static <T extends @Nullable Object> Continuation<T> carrying(Continuation<T> caller) {
        return carrying(caller, ThreadState.capture());
    }

    /** The same, with values that were taken earlier. */
    @SuppressWarnings("unchecked") // A frame accepts any value.
    public static <T extends @Nullable Object> Continuation<T> carrying(
            Continuation<T> caller, @Nullable CarriedValues values) {
        return values == null ? caller : (Continuation<T>) new CarryingFrame(caller, values);
    }

    /** Takes the values anew, for a caller that has run more code and that nobody can have resumed yet. */
    public static void retakeValues(Continuation<?> target) {
        if (CarriedValues.areInUse() && target instanceof CarryingFrame frame) {
            frame.values = ThreadState.capture();
        }
    }

    /** The values of {@code target}, if it has any, for one who will install them and then resume it. */
    public static @Nullable CarriedValues takeValues(Continuation<?> target) {
        if (!(CarriedValues.areInUse() && target instanceof CarryingFrame frame)) {
            return null;
        }
        CarriedValues taken = frame.values;
        frame.values = null;
        return taken;
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) {
        return unwrap(result);
    }

    @Override
    public void resume(@Nullable Object value) {
        if (values == null) {
            super.resume(value);
        } else {
            resumeWith(Result.<@Nullable Object>success(value));
        }
    }

    @Override
    public void resumeWith(Result<?> result) {
        ThreadState state = values == null ? null : ThreadState.enterTurn(takeValues(this), ThreadState.elements());
        try {
            super.resumeWith(result);
        } finally {
            ThreadState.leaveScope(state);
        }
    }

    @Override
    public @Nullable StackTraceElement stackTraceElement() {
        return null;
    }

    @Override
    public String toString() {
        return String.valueOf(completion);
    }
}
