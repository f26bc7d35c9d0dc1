package dev.fermata.internal.coroutines;

import static dev.fermata.Coroutines.ensureActive;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.TimedOutException;
import dev.fermata.carried.CarriedValues;
import dev.fermata.core.CarryingFrame;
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
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.TimeLimit;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.ThreadState;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
        TIMEOUT_OR_NULL,
        NON_CANCELLABLE
    }

    private final Continuation<?> caller;
    private final Kind kind;
    private Stage stage = Stage.UNDECIDED;
    private @Nullable Deadline deadline;
    private final @Nullable Unawaited unawaited;

    /** Written by a child before it leaves, and read on completion. */
    private boolean isCutShort;

    /** The carried values with which the caller goes on, unless those are still on its thread. */
    private @Nullable CarriedValues values;

    private boolean hasEndedInPlace;
    private boolean isLent;

    /** Takes out of the body's last values what the context of a {@code withContext} has set. */
    private @Nullable UnaryOperator<CarriedValues> leaving;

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
        if (!supervises && caller instanceof ScopeJob around && around.canLendItself()) {
            try {
                return body.apply(around).run(around);
            } catch (Throwable thrown) {
                throw Frames.rethrow(thrown);
            }
        }
        ScopeJob job = under(caller, caller.context(), supervises ? Kind.SUPERVISOR : Kind.SCOPE);
        Body bound = body.apply(job);
        job.attach(false);
        job.begin(bound);
        return job.getOrThrow();
    }

    /**
     * Whether this job can be that of a {@code coroutineScope} which is the last act of its body, as in {@code withTimeout(limit,
     * () -> coroutineScope(...))}. It has no other children then, and would only wait for that scope and pass its outcome on.
     */
    private boolean canLendItself() {
        boolean can = !isLent && (deadline != null || kind == Kind.CONTEXT);
        isLent = true;
        return can;
    }

    public static @Nullable Object withContext(CoroutineContext added, Body body, Continuation<?> caller) {
        CoroutineContext outer = caller.context();
        CoroutineContext context = outer.plus(StartingValues.kept(requireNonNull(added, "context")));
        ensureActive(outer);
        ContinuationInterceptor interceptor = context.get(ContinuationInterceptor.KEY);
        // Only a dispatcher carries thread-local values over a suspension.
        ScopeJob job = under(
                caller,
                interceptor == null && JobContext.hasThreadElements(context)
                        ? context.plus(Dispatchers.UNCONFINED)
                        : context,
                Kind.CONTEXT);
        CarriedValues before = ThreadState.capture();
        CarriedValues start = StartingValues.of(before, added, outer);
        if (StartingValues.isClean(added)) {
            job.leaving = end -> requireNonNullElse(before, CarriedValues.NONE);
        } else if (start != before) {
            job.leaving = end -> end.reverting(requireNonNull(before), requireNonNull(start));
        }
        if (job.leaving == null && Objects.equals(interceptor, outer.get(ContinuationInterceptor.KEY))) {
            job.attach(false);
            job.begin(body);
        } else {
            job.values = before;
            job.prepare(body, start);
            job.attach(false);
            job.dispatch();
        }
        return job.getOrThrow();
    }

    /** {@code body} in a {@code withContext}. */
    public static Body within(CoroutineContext added, Body body) {
        return caller -> withContext(added, body, caller);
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
        ScopeJob job = under(caller, caller.context(), orNull ? Kind.TIMEOUT_OR_NULL : Kind.TIMEOUT);
        Deadline deadline = new Deadline(job, limit);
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

    /** A scope that is nested deeply is dispatched, so that scopes can nest to any depth. */
    private void begin(Body body) {
        Carrier carrier = Carrier.current();
        if (!carrier.descend()) {
            values = ThreadState.capture();
            prepare(body, values);
            dispatch();
            return;
        }
        try {
            runHere(body);
        } finally {
            carrier.ascend();
        }
    }

    @Override
    void onBodyEnding(boolean isInPlace) {
        if (isInPlace) {
            hasEndedInPlace = true;
        } else {
            CarriedValues end = ThreadState.capture();
            values = leaving == null || end == null ? end : leaving.apply(end);
        }
    }

    @Override
    public Continuation<?> caller() {
        return caller;
    }

    @Override
    protected boolean hasRealDeadline() {
        return deadline != null && deadline.slot() != Timer.UNUSED;
    }

    @Override
    protected synchronized boolean hasSuspendedCaller() {
        return stage == Stage.WAITING;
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
        if (hasEndedInPlace && stage != Stage.DONE) {
            values = ThreadState.capture();
        }
        synchronized (this) {
            if (stage == Stage.UNDECIDED) {
                stage = Stage.WAITING;
                return Intrinsics.COROUTINE_SUSPENDED;
            }
        }
        if (!hasEndedInPlace) {
            ThreadState.adopt(values);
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
            Turn.resume(CarryingFrame.carrying(caller, values), Outcome.of(outcome(), null));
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
                ? Deadline.expired(deadline.limit, kind == Kind.TIMEOUT_OR_NULL)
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
            case TIMEOUT, TIMEOUT_OR_NULL -> "withTimeout";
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
    private static final class Deadline extends Timer.Plain implements TimeLimit {
        private final ScopeJob job;
        private final Duration limit;

        private volatile @Nullable CancellationException expiry;
        private @Nullable Registration timer;

        Deadline(ScopeJob job, Duration limit) {
            this.job = job;
            this.limit = limit;
        }

        @Override
        public void run() {
            CancellationException cause = new CancellationException("The time limit of " + limit + " has passed");
            expiry = cause;
            job.cancel(cause);
        }

        @Override
        public Duration limit() {
            return limit;
        }

        @Override
        public CoroutineContext context() {
            return job.context();
        }

        static Result<@Nullable Object> expired(Duration limit, boolean orNull) {
            return orNull ? Result.success(null) : Result.failure(new TimedOutException(limit));
        }
    }
}
