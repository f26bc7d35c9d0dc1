package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A frame behind its dispatcher, and the task that resumes it. A frame waits for one thing at a time, so one serves. */
final class DispatchedContinuation implements Continuation<@Nullable Object>, Runnable {
    /** For a value that has no clean-up action, and so is delivered even if the dispatcher rejects it. */
    static final Runnable NEVER_DROP = () -> {};

    private final CoroutineDispatcher dispatcher;
    private final Continuation<@Nullable Object> frame;

    /** Handed from the resuming thread to the task by the dispatcher's own synchronisation. */
    private @Nullable Result<?> pending;

    private boolean checksCancellation;

    DispatchedContinuation(CoroutineDispatcher dispatcher, Continuation<@Nullable Object> frame) {
        this.dispatcher = dispatcher;
        this.frame = frame;
    }

    /** {@code continuation} behind its interceptor. If that is no dispatcher, a chain of resumes still keeps the stack flat. */
    static DispatchedContinuation of(Continuation<?> continuation) {
        Continuation<@Nullable Object> intercepted = Frames.expecting(Intrinsics.intercepted(continuation));
        return intercepted instanceof DispatchedContinuation dispatched
                ? dispatched
                : new DispatchedContinuation(Dispatchers.UNCONFINED, intercepted);
    }

    @Override
    public CoroutineContext context() {
        return frame.context();
    }

    @Override
    public void resumeWith(Result<?> result) {
        deliver(result, null);
    }

    /** Resumes the frame; {@code ifDropped} takes care of a value that a rejection keeps from it. */
    void deliver(Result<?> result, @Nullable Runnable ifDropped) {
        pending = result;
        checksCancellation = false;
        if (dispatcher.isDispatchNeeded(context())) {
            dispatch(ifDropped);
        } else if (Timers.isTimerThread()) {
            // Running here would hold up every other timer.
            Dispatchers.DEFAULT.dispatch(context(), () -> Trampoline.run(this));
        } else {
            Trampoline.run(this);
        }
    }

    /** Resumes the frame after the tasks that are waiting already. */
    void requeue() {
        pending = Result.success(null);
        checksCancellation = true;
        dispatch(null);
    }

    private void dispatch(@Nullable Runnable ifDropped) {
        try {
            dispatcher.dispatch(context(), this);
        } catch (RuntimeException rejection) {
            Result<?> result = pending;
            if (result == null) {
                throw rejection; // The dispatcher ran the task in place, and this came out of it.
            }
            JobNode job = JobNode.of(context());
            if (job == null || !job.isCleanUp()) {
                cancel(
                        job,
                        Failures.cancellation(dispatcher + " rejected the coroutine", rejection),
                        result,
                        ifDropped);
            }
            Dispatchers.BLOCKING.dispatch(context(), this);
        }
    }

    private void cancel(
            @Nullable JobNode job, CancellationException cause, Result<?> result, @Nullable Runnable ifDropped) {
        if (job != null) {
            job.cancel(cause);
        }
        if (result.isSuccess() && ifDropped != NEVER_DROP) {
            pending = Result.failure(new Cancellation(cause));
            if (ifDropped != null) {
                Trampoline.run(() -> Failures.guard(context(), ifDropped));
            }
        }
    }

    @Override
    public void run() {
        Result<?> result = requireNonNull(pending);
        pending = null;
        JobNode job = checksCancellation ? JobNode.of(context()) : null;
        CancellationException cancellation = job == null ? null : job.cancellation();
        ThreadState state = ThreadState.enter(context());
        try {
            frame.resumeWith(cancellation == null ? result : Result.failure(new Cancellation(cancellation)));
        } finally {
            ThreadState.leave(state);
        }
    }
}
