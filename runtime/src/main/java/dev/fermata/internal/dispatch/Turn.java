package dev.fermata.internal.dispatch;

import static dev.fermata.internal.support.Failures.guarded;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.core.BaseContinuationImpl;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.internal.support.Failures;
import dev.fermata.linkage.Frames;
import dev.fermata.threads.Lane;
import dev.fermata.threads.ThreadState;
import dev.fermata.threads.Threads;
import dev.fermata.threads.Trampoline;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One resume of a coroutine, as the task that its dispatcher runs. */
public final class Turn extends Work {
    private final CoroutineDispatcher dispatcher;
    private final CoroutineContext context;
    private final Continuation<@Nullable Object> target;

    /** A value or an {@link Outcome}. The dispatcher's own synchronisation hands it to the task. */
    private @Nullable Object outcome;

    private boolean checksCancellation;
    private boolean hasRun;

    Turn(CoroutineDispatcher dispatcher, CoroutineContext context, Continuation<?> target, @Nullable Object outcome) {
        this.dispatcher = dispatcher;
        this.context = context;
        this.target = Frames.expecting(target);
        this.outcome = outcome;
    }

    /** A turn under the interceptor of {@code target}. If that is no dispatcher, a chain of turns still keeps the stack flat. */
    public static Turn of(Continuation<?> target, @Nullable Object outcome) {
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

    /** Delivers a turn, from any thread. The timer thread leaves to others each step that may run user code. */
    public static void resume(Continuation<?> target, @Nullable Object outcome) {
        if (!Threads.isTimer()) {
            of(target, outcome).deliver();
            return;
        }
        while (true) {
            try {
                resumeFromTimer(target, outcome);
                return;
            } catch (OutOfMemoryError e) {
                Threads.awaitMemory();
            }
        }
    }

    /** Resumes {@code target} after the tasks that are waiting already, to throw if its job is cancelled by then. */
    public static void requeue(Continuation<?> target) {
        Turn turn = of(CarryingFrame.carrying(target), null);
        turn.checksCancellation = true;
        turn.submitTo(turn.dispatcher, true);
    }

    private static void resumeFromTimer(Continuation<?> target, @Nullable Object outcome) {
        CoroutineContext context = JobContext.of(target);
        CoroutineDispatcher dispatcher = JobContext.dispatcherOf(context);
        if (Dispatcher.onlyQueues(dispatcher)) {
            of(target, outcome).deliver();
            return;
        }
        Runnable later = () -> Failures.guard(context, () -> of(target, outcome).deliver());
        if (dispatcher == null || dispatcher == Dispatchers.UNCONFINED) {
            Dispatchers.DEFAULT.dispatch(context, later);
        } else {
            Lane.submit(dispatcher, later);
        }
    }

    /** Has this run, in place if the dispatcher allows it. */
    public void deliver() {
        if (dispatcher.isDispatchNeeded(context)) {
            submitTo(dispatcher, false);
        } else {
            Dispatchers.UNCONFINED.dispatch(context, this);
        }
    }

    @Override
    CoroutineContext context() {
        return context;
    }

    @Override
    void reject(Throwable rejection) {
        if (hasRun) {
            Failures.report(context, rejection);
            return;
        }
        JobNode job = JobNode.of(context);
        if (job == null || !job.isCleanUp()) {
            cancel(job, Cancellation.because(dispatcher + " rejected the coroutine", rejection));
        }
        Dispatchers.BLOCKING.dispatch(context, this);
    }

    private void cancel(@Nullable JobNode job, CancellationException cause) {
        if (job != null) {
            job.cancel(cause);
        }
        Runnable ifDropped = outcome instanceof Outcome wrapped ? wrapped.ifDropped : null;
        if (outcome == null || ifDropped != null) {
            outcome = Outcome.failure(Cancellation.copyOf(cause, job));
        }
        if (ifDropped != null) {
            Trampoline.run(guarded(context, ifDropped));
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
        }
        if (value instanceof Outcome wrapped) {
            value = wrapped.value;
            failure = wrapped.failure == null ? failure : wrapped.failure;
        }
        // An event loop knows by itself that its thread is in a turn.
        JobNode job = dispatcher instanceof EventLoop ? null : JobNode.of(context);
        ThreadState state = ThreadState.enterTurn(CarryingFrame.takeValues(target), ThreadElements.of(context));
        int mark = job == null ? 0 : job.beginTurn();
        try {
            if (failure != null) {
                target.resumeWithException(failure);
            } else if (target instanceof BaseContinuationImpl frame) {
                frame.resume(value); // That saves a call through the interface.
            } else {
                target.resume(value);
            }
        } finally {
            if (job != null) {
                job.endTurn(mark);
            }
            ThreadState.leaveTurn(state);
        }
    }
}
