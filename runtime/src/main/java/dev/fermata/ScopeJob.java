package dev.fermata;

import static dev.fermata.Coroutines.ensureActive;
import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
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
final class ScopeJob extends Coroutine implements CoroutineScope, CoroutineStackFrame {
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

    /**
     * Scopes nested deeper than this on one stack are dispatched, since an overflow inside the runtime would strand
     * them.
     */
    private static final int DEEPEST_IN_PLACE = 32;

    private final Continuation<?> caller;
    private final Kind kind;
    private Stage stage = Stage.UNDECIDED;
    private @Nullable Deadline deadline;

    /** How many scopes are starting on the stack, this one included; 0 once its body has suspended. */
    private int depth;

    /** Shows a {@code nonCancellable}, which has no parent, in the dumps of its caller's job. */
    private @Nullable Registration shown;

    private ScopeJob(@Nullable JobNode parent, CoroutineContext context, Continuation<?> caller, Kind kind) {
        super(parent, context);
        this.caller = caller;
        this.kind = kind;
    }

    private static ScopeJob under(Continuation<?> caller, CoroutineContext context, Kind kind) {
        ScopeJob job = new ScopeJob(JobNode.of(caller.context()), context, caller, kind);
        job.attach(false);
        return job;
    }

    static @Nullable Object scope(boolean supervises, Function<CoroutineScope, Body> body, Continuation<?> caller) {
        ScopeJob job = under(caller, caller.context(), supervises ? Kind.SUPERVISOR : Kind.SCOPE);
        job.begin(body.apply(job));
        return job.getOrThrow();
    }

    static @Nullable Object withContext(CoroutineContext added, Body body, Continuation<?> caller) {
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
            job.begin(body);
        } else {
            job.dispatch(body);
        }
        return job.getOrThrow();
    }

    static @Nullable Object nonCancellable(Body body, Continuation<?> caller) {
        ScopeJob job = new ScopeJob(null, caller.context(), caller, Kind.NON_CANCELLABLE);
        job.shown = JobDump.showUnder(JobNode.of(caller.context()), job);
        job.begin(body);
        return job.getOrThrow();
    }

    static @Nullable Object withTimeout(Duration limit, boolean orNull, Body body, Continuation<?> caller) {
        ensureActive(caller.context());
        if (requireNonNull(limit, "limit").isNegative() || limit.isZero()) {
            return Deadline.expired(limit, orNull).getOrThrow();
        }
        ScopeJob job = under(caller, caller.context(), Kind.TIMEOUT);
        Deadline deadline = new Deadline(job, limit, orNull);
        try {
            deadline.timer = Clock.schedule(caller.context(), limit, deadline);
        } catch (Throwable refusal) {
            job.resumeWithException(refusal);
            return job.getOrThrow();
        }
        job.deadline = deadline;
        job.begin(body);
        return job.getOrThrow();
    }

    private void begin(Body body) {
        int nested = JobNode.of(caller.context()) instanceof ScopeJob outer ? outer.depth + 1 : 1;
        if (nested > DEEPEST_IN_PLACE) {
            dispatch(body);
            return;
        }
        depth = nested;
        runHere(body);
        depth = 0;
    }

    boolean isNonCancellable() {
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
    void onCompleted() {
        if (deadline != null) {
            requireNonNull(deadline.timer).dispose();
        }
        if (shown != null) {
            shown.dispose();
        }
    }

    @Override
    void onLeftParent() {
        synchronized (this) {
            Stage before = stage;
            stage = Stage.DONE;
            if (before == Stage.UNDECIDED) {
                return;
            }
        }
        Turn.of(caller, Outcome.of(outcome(), Outcome.NEVER_DROP)).deliver();
    }

    /** A value that the body gave is delivered despite cancellation, unless children may have been cut short. */
    private Result<@Nullable Object> outcome() {
        Throwable cause = cause();
        if (cause == null || (failure() == null && hasReturned() && kind != Kind.SCOPE && kind != Kind.SUPERVISOR)) {
            return Result.success(value());
        }
        if (deadline != null && cause == deadline.expiry) {
            return Deadline.expired(deadline.limit, deadline.orNull);
        }
        return Result.failure(cause instanceof CancellationException shared ? new Cancellation(shared) : cause);
    }

    @Override
    boolean supervises() {
        return kind == Kind.SUPERVISOR;
    }

    @Override
    String kind() {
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
    private static final class Deadline implements Runnable {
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
