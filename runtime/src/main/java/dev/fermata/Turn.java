package dev.fermata;

import dev.fermata.core.BaseContinuationImpl;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.linkage.Frames;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One resume of a coroutine, as the task that its dispatcher runs. */
final class Turn implements Runnable {
    private final CoroutineDispatcher dispatcher;
    private final CoroutineContext context;
    private final Continuation<@Nullable Object> target;

    /** A value or an {@link Outcome}. The dispatcher's own synchronisation hands it to the task. */
    private @Nullable Object outcome;

    private boolean checksCancellation;
    private boolean hasRun;

    Turn(CoroutineDispatcher dispatcher, Continuation<?> target, @Nullable Object outcome) {
        this(dispatcher, JobContext.of(target), target, outcome);
    }

    private Turn(
            CoroutineDispatcher dispatcher,
            CoroutineContext context,
            Continuation<?> target,
            @Nullable Object outcome) {
        this.dispatcher = dispatcher;
        this.context = context;
        this.target = Frames.expecting(target);
        this.outcome = outcome;
    }

    /**
     * A turn under the interceptor of {@code target}. If that is no dispatcher, a chain of turns still keeps the stack
     * flat.
     */
    static Turn of(Continuation<?> target, @Nullable Object outcome) {
        CoroutineContext context = JobContext.of(target);
        CoroutineDispatcher dispatcher = JobContext.dispatcherOf(context);
        if (dispatcher != null) {
            return new Turn(dispatcher, context, target, outcome);
        }
        Continuation<?> intercepted = Intrinsics.intercepted(target);
        return intercepted instanceof DispatchedContinuation dispatched
                ? dispatched.turn(outcome)
                : new Turn(Dispatchers.UNCONFINED, context, intercepted, outcome);
    }

    /** Has this run, in place if the dispatcher allows it. */
    void deliver() {
        if (dispatcher.isDispatchNeeded(context)) {
            dispatch();
        } else if (Clock.isCurrentThread()) {
            // Running here would hold up every other timer.
            Dispatchers.DEFAULT.dispatch(context, () -> Trampoline.run(context, this));
        } else {
            Trampoline.run(context, this);
        }
    }

    /** Has this run after the tasks that are waiting already, and throw if the job is cancelled by then. */
    void requeue() {
        checksCancellation = true;
        dispatch();
    }

    private void dispatch() {
        try {
            dispatcher.dispatch(context, this);
        } catch (Throwable rejection) {
            if (hasRun) {
                // The task ran in place and threw. The frame that dispatched it has moved on, and must not get this.
                Failures.report(context, rejection);
                return;
            }
            JobNode job = JobNode.of(context);
            if (job == null || !job.isCleanUp()) {
                cancel(job, Failures.cancellation(dispatcher + " rejected the coroutine", rejection));
            }
            Dispatchers.BLOCKING.dispatch(context, this);
        }
    }

    private void cancel(@Nullable JobNode job, CancellationException cause) {
        if (job != null) {
            job.cancel(cause);
        }
        Outcome pending = outcome instanceof Outcome wrapped ? wrapped : null;
        Runnable ifDropped = pending == null ? null : pending.ifDropped;
        if ((pending == null || pending.failure == null) && ifDropped != Outcome.NEVER_DROP) {
            outcome = Outcome.failure(new Cancellation(cause));
            if (ifDropped != null) {
                Trampoline.run(context, ifDropped);
            }
        }
    }

    @Override
    public void run() {
        if (hasRun) {
            throw new IllegalStateException(dispatcher + " ran a task twice");
        }
        hasRun = true;
        Object value = outcome;
        Throwable failure = checksCancellation ? JobNode.cancellationOf(context) : null;
        if (value != null) {
            outcome = null;
            if (value instanceof Outcome wrapped) {
                value = wrapped.value;
                failure = wrapped.failure == null ? failure : wrapped.failure;
            }
        }
        ThreadState state = ThreadState.enter(context);
        try {
            if (failure != null) {
                target.resumeWithException(failure);
            } else if (target instanceof BaseContinuationImpl frame) {
                frame.resume(value); // The method is final there, which saves a call through the interface.
            } else {
                target.resume(value);
            }
        } finally {
            ThreadState.leave(state);
        }
    }
}
