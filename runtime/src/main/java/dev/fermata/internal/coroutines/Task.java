package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNull;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Registration;
import dev.fermata.carried.CarriedValues;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.LimitedDispatcher;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobFailure;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.Unawaited;
import dev.fermata.internal.jobs.WorkElsewhere;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.internal.waits.Waiter;
import dev.fermata.linkage.Frames;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.ThreadState;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A coroutine that runs beside whoever started it: the result of {@code launch}, {@code async} or {@code future}. */
public final class Task<T extends @Nullable Object, X extends Throwable> extends Coroutine implements Deferred<T, X> {
    private final boolean hasResult;

    /** Written under this lock, once it is attached. */
    private volatile boolean isNew;

    /** Whether someone has taken the outcome. */
    private volatile boolean observed;

    private Task(@Nullable JobNode parent, CoroutineContext context, boolean hasResult) {
        super(parent, withInterceptor(context));
        this.hasResult = hasResult;
    }

    static CoroutineContext withInterceptor(CoroutineContext context) {
        return JobContext.dispatcherOf(context) == null && context.get(ContinuationInterceptor.KEY) == null
                ? context.plus(Dispatchers.DEFAULT)
                : context;
    }

    /** A failure on a virtual clock fails its test, whoever has opened the scope. */
    static CoroutineContext withHandlerOfClock(CoroutineContext context) {
        FailureHandler handler = WorkElsewhere.handlerOf(LimitedDispatcher.beneath(JobContext.dispatcherOf(context)));
        return handler == null || context.get(FailureHandler.KEY) != null ? context : context.plus(handler);
    }

    public static <T extends @Nullable Object, X extends Throwable> Task<T, X> child(
            CoroutineScope scope, CoroutineContext context, CoroutineStart start, Body body, boolean hasResult) {
        Headroom.require();
        JobNode parent = JobNode.of(scope.context());
        CoroutineContext whole = context == CoroutineContext.EMPTY
                ? scope.context()
                : withHandlerOfClock(scope.context().plus(requireNonNull(context, "context")));
        // No coroutine has run in the context of a root scope, so all of that is new.
        boolean isOutermost = parent instanceof RootJob;
        CoroutineContext added = isOutermost ? whole : context;
        CarriedValues values = startingValues(added, isOutermost ? CoroutineContext.EMPTY : scope.context());
        Task<T, X> task =
                new Task<>(parent, StartingValues.isClean(added) ? StartingValues.kept(whole) : whole, hasResult);
        if (requireNonNull(start, "start") == CoroutineStart.UNDISPATCHED) {
            task.attach(false);
            WorkElsewhere.note(task);
            ThreadState state = ThreadState.enterTurn(values, null);
            int mark = task.beginTurn();
            try {
                task.runHere(body);
            } finally {
                task.endTurn(mark);
                ThreadState.leaveTurn(state);
            }
        } else if (start == CoroutineStart.LAZY) {
            task.prepare(body, values);
            task.isNew = true;
            task.attach(true);
        } else {
            task.prepare(body, values);
            CoroutineDispatcher dispatcher = JobContext.dispatcherOf(task.context());
            // In a root scope, which lasts, one child that stays would keep the places of many.
            if (parent instanceof ScopeJob
                    && (dispatcher == Dispatchers.DEFAULT || dispatcher == Dispatchers.BLOCKING)) {
                task.attachPooled();
            } else {
                task.attach(false);
            }
            task.dispatch();
        }
        return task;
    }

    /** A task without a parent, whose outcome the caller will take. */
    public static <T extends @Nullable Object, X extends Throwable> Task<T, X> root(
            CoroutineContext context, Body body) {
        Headroom.require();
        Task<T, X> task =
                new Task<>(null, withHandlerOfClock(StartingValues.kept(requireNonNull(context, "context"))), true);
        task.prepare(body, startingValues(context, CoroutineContext.EMPTY));
        task.dispatch();
        return task;
    }

    /** A copy of what the starter sees, with what its thread elements have set. */
    private static @Nullable CarriedValues startingValues(CoroutineContext added, CoroutineContext outer) {
        return CarriedValues.areInUse() ? StartingValues.of(CarriedValues.capture(), added, outer) : null;
    }

    @Override
    public boolean start() {
        if (!isNew) {
            return false;
        }
        Headroom.require();
        synchronized (this) {
            if (!isNew || isCancelled()) {
                return false;
            }
            isNew = false;
        }
        if (!startCounting()) {
            cancelUnchecked();
        }
        return dispatch();
    }

    @Override
    protected boolean isNew() {
        return isNew;
    }

    @Override
    protected boolean failsParent() {
        return true;
    }

    /** A supervised failure is reported now, or if it can be awaited, when it is clear that no one will. */
    @Override
    protected void onCompleted() {
        JobNode parent = parent();
        if (!isCancelled() || parent == null) {
            return;
        }
        if (parent instanceof ScopeJob scope && wasCutShort(scope)) {
            scope.noteCutShort();
        }
        Throwable failure = failure();
        Unawaited unawaited = parent.unawaited();
        if (failure == null || unawaited == null || (hasResult && observed)) {
            return;
        }
        if (!hasResult) {
            Failures.report(context(), failure);
            return;
        }
        requireNonNull(failures()).reminder = unawaited.add(this, failure);
        if (observed) {
            observe();
        }
    }

    /** Work that was cancelled by name, or never asked for, is not missed. */
    private boolean wasCutShort(ScopeJob scope) {
        return !hasValue()
                && !isNew
                && (cancellation() == scope.cancellation()
                        || (cancellation() instanceof Cancellation && scope.cancellationAtOrAbove() != null));
    }

    void observe() {
        observed = true;
        JobFailure failures = failures();
        Registration pending = failures == null ? null : failures.reminder;
        if (pending != null) {
            pending.dispose();
        }
    }

    /** The outcome of a completed task: its value, or else its failure, or else its cancellation. */
    Result<T> outcome() {
        return hasValue() ? Result.success(valueOrThrow()) : Result.failure(requireNonNull(cause()));
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The body gave a T.
    T valueOrThrow() {
        if (!hasValue()) {
            throw Frames.rethrow(requireNonNull(cause()));
        }
        return (T) value();
    }

    /** The outcome of a completed task, as a coroutine with {@code awaiter} gets it. */
    Result<T> outcomeFor(CoroutineContext awaiter) {
        Result<T> outcome = outcome();
        return outcome.exceptionOrNull() instanceof CancellationException cancellation
                ? Result.failure(whenCancelled(cancellation, awaiter))
                : outcome;
    }

    /** Starts the task, and hands its outcome to {@code waiter} unless that has had another by then. */
    public Registration offerTo(Waiter waiter) {
        start();
        return whenCompleted(() -> offerNow(waiter));
    }

    void offerNow(Waiter waiter) {
        if (waiter.claim(outcomeFor(waiter.suspension.context()), null)) {
            observe();
            waiter.suspension.wake();
        }
    }

    @Override
    public @Nullable Object await(Continuation<? super T> completion) {
        if (isCompleted() && hasValue()) {
            ensureActive(completion);
            return value();
        }
        Headroom.require();
        start();
        Suspension suspension = new TaskSuspension(completion, List.of(this));
        return suspension.suspend(offerTo(Waiter.alone(suspension)));
    }

    @Override
    public CompletableFuture<T> asFuture() {
        observe();
        return JobFuture.<T>of(
                this,
                () -> hasResult || !isCancelled() ? outcome() : Result.<T>failure(requireNonNull(cause())),
                hasResult && !sharesFailure());
    }

    @Override
    protected String kind() {
        return hasResult ? "async" : "launch";
    }
}
