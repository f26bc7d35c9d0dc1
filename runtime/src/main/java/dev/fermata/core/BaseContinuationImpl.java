package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import dev.fermata.companions.Locations;
import dev.fermata.debug.Traces;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A frame: one call of a suspending method. Generated subclasses hold its label, its saved locals and its body.
 *
 * <p>Resuming a frame runs it on the calling thread, and then each caller that it finishes into. Resume it only while
 * it is suspended; a frame does not detect every other resume, as a {@link SafeContinuation} does.
 */
public abstract class BaseContinuationImpl implements Continuation<@Nullable Object>, CoroutineStackFrame {
    /** {@link Intrinsics#COROUTINE_SUSPENDED}, which every frame compares with. */
    protected static final Object COROUTINE_SUSPENDED = Intrinsics.COROUTINE_SUSPENDED;

    /** The caller, perhaps behind an {@link Interception}; null once this frame has finished. */
    @Nullable
    Continuation<@Nullable Object> completion;

    /**
     * A frame that has not started.
     *
     * @param completion gets the outcome, and must accept what the body returns
     */
    @SuppressWarnings("unchecked")
    protected BaseContinuationImpl(Continuation<?> completion) {
        this.completion = (Continuation<@Nullable Object>) completion;
    }

    /**
     * Runs the body from its label.
     *
     * @param result the outcome of the call at which it suspended, to be opened with {@link #unwrap}
     * @return the method's result, or {@link Intrinsics#COROUTINE_SUSPENDED}
     * @throws Throwable what the method throws
     */
    protected abstract @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable;

    /** Drops the saved locals when the frame has finished, as the stack that resumed it may hold it for long. */
    protected void release() {}

    /**
     * Gives the value of the call at which the frame suspended, or throws its failure, whatever the caller declares.
     *
     * @param result the argument of {@link #invokeSuspend}, or what a twin returned
     * @return the value
     */
    protected static @Nullable Object unwrap(@Nullable Object result) {
        if (result instanceof Failure failure) {
            throw Failure.sneak(failure.exception());
        }
        return result;
    }

    /**
     * As {@link #unwrap}, inside a {@code try} whose clauses catch what javac cannot see that the call throws.
     *
     * @param result the argument of {@link #invokeSuspend}, or what a twin returned
     * @return the value
     * @throws Throwable the call's failure
     */
    protected static @Nullable Object getOrThrow(@Nullable Object result) throws Throwable {
        if (result instanceof Failure failure) {
            throw failure.exception();
        }
        return result;
    }

    /**
     * This frame, as the last argument of a call. The arguments of this method clear the fields that the call's earlier
     * arguments have read for the last time, which cannot wait until the call has suspended.
     *
     * @param cleared the assignments, whose values are ignored
     * @return this frame
     */
    protected final Continuation<@Nullable Object> thisWithout(@Nullable Object... cleared) {
        return this;
    }

    /**
     * Runs the frame on this thread. As with a twin, the completion is resumed only if the frame suspends; an outcome that
     * comes sooner is returned or thrown.
     *
     * @return the result, or {@link Intrinsics#COROUTINE_SUSPENDED}
     */
    public final @Nullable Object start() {
        try {
            Object outcome = invokeSuspend(null);
            if (outcome != Intrinsics.COROUTINE_SUSPENDED) {
                release();
            }
            return outcome;
        } catch (Throwable thrown) {
            release();
            throw Failure.sneak(thrown);
        }
    }

    @Override
    public void resumeWith(Result<?> result) {
        Throwable failure = result.exceptionOrNull();
        if (failure != null) {
            addCallers(failure, this);
        }
        climb(this, failure == null ? result.getOrNull() : new Failure(failure));
    }

    @Override
    public void resume(@Nullable Object value) {
        climb(this, value);
    }

    /** Runs a frame and then each caller that it finishes into. The loop keeps the stack flat at any depth. */
    private static void climb(BaseContinuationImpl frame, @Nullable Object outcome) {
        for (boolean isFirst = true; ; isFirst = false) {
            if (frame.completion == null) {
                throw new IllegalStateException("Already resumed: " + frame + " has finished");
            }
            try {
                outcome = frame.invokeSuspend(outcome);
                if (outcome == Intrinsics.COROUTINE_SUSPENDED) {
                    return;
                }
            } catch (Throwable thrown) {
                if (!(outcome instanceof Failure passing && passing.exception() == thrown)) {
                    Traces.leaves(thrown, frame);
                    addCallers(thrown, frame.callerFrame());
                    outcome = new Failure(thrown);
                }
            }
            Continuation<@Nullable Object> caller = requireNonNull(frame.completion);
            frame.completion = null;
            if (caller instanceof Interception interception) {
                caller = interception.release();
            }
            if (isFirst || !(caller instanceof BaseContinuationImpl)) {
                frame.release(); // Those between are held by nothing but this loop.
            }
            if (caller instanceof BaseContinuationImpl callerFrame) {
                frame = callerFrame;
            } else if (outcome instanceof Failure failure) {
                caller.resumeWithException(failure.exception());
                return;
            } else {
                caller.resume(outcome);
                return;
            }
        }
    }

    private static void addCallers(Throwable failure, @Nullable CoroutineStackFrame innermost) {
        // One cancellation is shared by a whole tree of jobs, and is no fault.
        if (!(failure instanceof CancellationException)) {
            try {
                Traces.addCallers(
                        failure, innermost, CoroutineStackFrame::callerFrame, CoroutineStackFrame::stackTraceElement);
            } catch (Error ignored) {
                // Even linking that call needs stack and memory.
            }
        }
    }

    @Override
    public final @Nullable CoroutineStackFrame callerFrame() {
        Continuation<?> next = completion;
        if (next instanceof Interception interception) {
            next = interception.caller();
        }
        return next instanceof CoroutineStackFrame caller ? caller : null;
    }

    /** For a generated frame, the line of its label. A frame written by hand has none, unless it overrides this. */
    @Override
    public @Nullable StackTraceElement stackTraceElement() {
        return Locations.ofFrame(this);
    }

    /** Names the method and line, never the values of locals. */
    @Override
    public String toString() {
        StackTraceElement location = stackTraceElement();
        return "Continuation at " + (location != null ? location : getClass().getName());
    }
}
