package dev.fermata.internal.coroutines;

import static dev.fermata.Coroutines.ensureActive;
import static java.util.Objects.requireNonNull;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.TimedOutException;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.dispatch.Turn;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.JobTree;
import dev.fermata.internal.jobs.Unawaited;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.timers.Clock;
import dev.fermata.internal.timers.Timer;
import dev.fermata.threads.Headroom;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The job of a builder for which its caller waits: {@code coroutineScope}, {@code withContext} and their like.
 *
 * <pre>
 * from       by                to         and
 * UNDECIDED  the caller        WAITING    it suspends
 * UNDECIDED  completion        DONE       the caller goes on without suspending
 * WAITING    completion        DONE       the caller is dispatched, which keeps the stack flat
 * </pre>
 */
public final class ScopeJob extends Coroutine implements CoroutineScope, CoroutineStackFrame {
    private enum Stage {
        UNDECIDED,
        WAITING,
        DONE
    }

    private enum Kind {
        SCOPE,
        SUPERVISOR,
        CONTEXT,
        TIMEOUT,
        NON_CANCELLABLE
    }

    /** Scopes nested deeper than this on one stack are dispatched, so that they can nest to any depth. */
    private static final int DEEPEST_IN_PLACE = 32;

    private final Continuation<?> caller;
    private final Kind kind;
    private Stage stage = Stage.UNDECIDED;
    private @Nullable Deadline deadline;
    private final @Nullable Unawaited unawaited;

    /** Written by a child before it leaves, and read on completion. */
    private boolean isCutShort;

    /** How many scopes are starting on the stack, this one included; 0 once its body has suspended. */
    private int depth;

    /** Shows a {@code nonCancellable}, which has no parent, in the dumps of its caller's job. */
    private @Nullable Registration shown;

    private ScopeJob(@Nullable JobNode parent, CoroutineContext context, Continuation<?> caller, Kind kind) {
        super(parent, context);
        this.caller = caller;
        this.kind = kind;
        this.unawaited = kind == Kind.SUPERVISOR ? new Unawaited() : null;
    }

    private static ScopeJob under(Continuation<?> caller, CoroutineContext context, Kind kind) {
        Headroom.require();
        return new ScopeJob(JobNode.of(caller.context()), context, caller, kind);
    }

    public static @Nullable Object scope(
            boolean supervises, Function<CoroutineScope, Body> body, Continuation<?> caller) {
        ScopeJob job = under(caller, caller.context(), supervises ? Kind.SUPERVISOR : Kind.SCOPE);
        Body bound = body.apply(job);
        job.attach(false);
        job.begin(bound);
        return job.getOrThrow();
    }

    public static @Nullable Object withContext(CoroutineContext added, Body body, Continuation<?> caller) {
        CoroutineContext outer = caller.context();
        CoroutineContext context = outer.plus(requireNonNull(added, "context"));
        ensureActive(outer);
        ContinuationInterceptor interceptor = context.get(ContinuationInterceptor.KEY);
        // Only a dispatcher carries thread-local values over a suspension.
        ScopeJob job = under(
                caller,
                interceptor == null && JobContext.hasThreadState(context)
                        ? context.plus(Dispatchers.UNCONFINED)
                        : context,
                Kind.CONTEXT);
        if (Objects.equals(interceptor, outer.get(ContinuationInterceptor.KEY))) {
            job.attach(false);
            job.begin(body);
        } else {
            job.prepare(body);
            job.attach(false);
            job.dispatch();
        }
        return job.getOrThrow();
    }

    public static @Nullable Object nonCancellable(Body body, Continuation<?> caller) {
        Headroom.require();
        ScopeJob job = new ScopeJob(null, caller.context(), caller, Kind.NON_CANCELLABLE);
        job.shown = JobTree.showUnder(JobNode.of(caller.context()), job);
        job.begin(body);
        return job.getOrThrow();
    }

    public static @Nullable Object withTimeout(Duration limit, boolean orNull, Body body, Continuation<?> caller) {
        ensureActive(caller.context());
        if (requireNonNull(limit, "limit").isNegative() || limit.isZero()) {
            return Deadline.expired(limit, orNull).getOrThrow();
        }
        ScopeJob job = under(caller, caller.context(), Kind.TIMEOUT);
        Deadline deadline = new Deadline(job, limit, orNull);
        job.attach(false);
        try {
            deadline.timer = Clock.schedule(JobContext.dispatcherOf(caller.context()), limit, deadline);
        } catch (Throwable refusal) {
            job.resumeWithException(refusal);
            return job.getOrThrow();
        }
        job.deadline = deadline;
        job.begin(body);
        return job.getOrThrow();
    }

    private void begin(Body body) {
        JobNode calling = JobNode.of(caller.context());
        // A task that was started undispatched runs on the stack of its scope.
        JobNode around = calling instanceof Task<?, ?> task ? task.parent() : calling;
        int nested = around instanceof ScopeJob outer ? outer.depth + 1 : 1;
        if (nested > DEEPEST_IN_PLACE) {
            prepare(body);
            dispatch();
            return;
        }
        depth = nested;
        runHere(body);
        depth = 0;
    }

    @Override
    protected boolean hasRealDeadline() {
        return deadline != null && deadline.slot() != Timer.UNUSED;
    }

    void noteCutShort() {
        isCutShort = true;
    }

    @Override
    @Nullable
    JobNode enclosing() {
        return JobNode.of(caller.context());
    }

    @Override
    protected boolean isNonCancellable() {
        return kind == Kind.NON_CANCELLABLE;
    }

    private @Nullable Object getOrThrow() {
        synchronized (this) {
            if (stage == Stage.UNDECIDED) {
                stage = Stage.WAITING;
                return Intrinsics.COROUTINE_SUSPENDED;
            }
        }
        return outcome().getOrThrow();
    }

    @Override
    protected void onCompleted() {
        if (deadline != null) {
            requireNonNull(deadline.timer).dispose();
        }
        if (shown != null) {
            shown.dispose();
        }
    }

    @Override
    protected void onLeftParent() {
        synchronized (this) {
            Stage before = stage;
            stage = Stage.DONE;
            if (before == Stage.UNDECIDED) {
                return;
            }
        }
        try {
            Turn.resume(caller, Outcome.of(outcome(), null));
        } catch (Throwable thrown) {
            Failures.report(context(), thrown); // A user's interceptor may throw, and the parent is yet to go on.
        }
    }

    /** A value that the body gave is delivered despite cancellation, unless that cut a child short. */
    private Result<@Nullable Object> outcome() {
        Throwable failure = failure();
        CancellationException cancellation = cancellation();
        if (failure != null) {
            return Result.failure(failure);
        }
        if (cancellation == null || (hasValue() && !isCutShort)) {
            return Result.success(value());
        }
        return deadline != null && cancellation == deadline.expiry
                ? Deadline.expired(deadline.limit, deadline.orNull)
                : Result.failure(Cancellation.copyOf(cancellation, enclosing()));
    }

    @Override
    public @Nullable Unawaited unawaited() {
        return unawaited;
    }

    @Override
    protected String kind() {
        return switch (kind) {
            case SCOPE -> "coroutineScope";
            case SUPERVISOR -> "supervisorScope";
            case CONTEXT -> "withContext";
            case TIMEOUT -> "withTimeout";
            case NON_CANCELLABLE -> "nonCancellable";
        };
    }

    @Override
    public @Nullable CoroutineStackFrame callerFrame() {
        return caller instanceof CoroutineStackFrame frame ? frame : null;
    }

    @Override
    public @Nullable StackTraceElement stackTraceElement() {
        return null;
    }

    /** A timeout knows its own expiry by identity, and so never claims that of another. */
    private static final class Deadline extends Timer.Plain {
        private final ScopeJob job;
        private final Duration limit;
        private final boolean orNull;
        private volatile @Nullable CancellationException expiry;
        private @Nullable Registration timer;

        Deadline(ScopeJob job, Duration limit, boolean orNull) {
            this.job = job;
            this.limit = limit;
            this.orNull = orNull;
        }

        @Override
        public void run() {
            CancellationException cause = new CancellationException("The time limit of " + limit + " has passed");
            expiry = cause;
            job.cancel(cause);
        }

        static Result<@Nullable Object> expired(Duration limit, boolean orNull) {
            return orNull ? Result.success(null) : Result.failure(new TimedOutException(limit));
        }
    }
}
