package dev.fermata.temporal.engine;

import dev.fermata.temporal.stored.Errand;
import dev.fermata.temporal.stored.Fault;
import dev.fermata.temporal.stored.Format;
import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The activities by which the workflow brings one step or undo to a known end. What the step throws is such an end; a worker that
 * falls silent or does not fit is none.
 *
 * <p>For a step with an undo, the workflow must know whether an attempt may have had an effect. Temporal does not say so of a
 * cancelled activity that it has tried several times, so the first attempt is an activity of its own:
 *
 * <pre>
 * mode        is tried     a cancellation   goes on, unless the step has ended, to
 * FIRST       once         ends it          PROBE if the worker did not fit, and else SHIELDED
 * PROBE       for ever     ends it          FIRST, when a worker that fits has answered
 * SHIELDED    for ever     must wait
 * REPEATED    for ever     ends it          (for a step without an undo, and for an undo, which is never cancelled)
 * </pre>
 */
final class Attempts {
    private enum Mode {
        FIRST,
        PROBE,
        SHIELDED,
        REPEATED
    }

    /** Heartbeats tell a dead worker from a slow step, so no step is too slow. */
    private static final Duration FOR_EVER = Duration.ofDays(3650);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final String name;
    private final Errand errand;
    private final Duration heartbeatTimeout;
    private Mode mode;
    private Started latest;
    private boolean isCancelled;
    private @Nullable Fault fault;

    private record Started(CancellationScope scope, Promise<Object> outcome) {}

    Attempts(String name, Errand errand, Duration heartbeatTimeout) {
        this.name = name;
        this.errand = errand;
        this.heartbeatTimeout = heartbeatTimeout;
        mode = errand.undo() == null ? Mode.REPEATED : Mode.FIRST;
        latest = start();
    }

    private Started start() {
        ActivityOptions options = ActivityOptions.newBuilder()
                .setStartToCloseTimeout(FOR_EVER)
                .setHeartbeatTimeout(heartbeatTimeout)
                .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
                .setRetryOptions(RetryOptions.newBuilder()
                        .setMaximumAttempts(mode == Mode.FIRST ? 1 : Integer.MAX_VALUE)
                        .setMaximumInterval(LONGEST_PAUSE)
                        .build())
                .build();
        Errand sent = mode == Mode.PROBE
                ? new Errand(Errand.Kind.PROBE, errand.run(), errand.step(), errand.call(), null)
                : errand;
        List<Promise<Object>> outcome = new ArrayList<>();
        CancellationScope scope = Workflow.newDetachedCancellationScope(() -> outcome.add(
                Workflow.newUntypedActivityStub(options).executeAsync(name, Object.class, Format.VERSION, sent)));
        scope.run();
        return new Started(scope, outcome.get(0));
    }

    /** The outcome of the latest activity. When that has come, ask {@link #haveEnded}. */
    Promise<Object> latest() {
        return latest.outcome();
    }

    void cancel() {
        isCancelled = true;
        if (mode != Mode.SHIELDED) {
            latest.scope().cancel();
        }
    }

    /** Tells whether the step has finished, failed or been cancelled; and starts another activity if one is needed. */
    boolean haveEnded() {
        if (!latest().isCompleted()) {
            return false;
        }
        RuntimeException failure = latest().getFailure();
        if (failure != null && !(failure instanceof TemporalFailure)) {
            // This worker cannot read the outcome. Temporal tries the workflow's task again, which repeats no step.
            throw failure;
        }
        Throwable cause = failure instanceof ActivityFailure ? failure.getCause() : failure;
        if (haveFinished() || (isCancelled && cause instanceof CanceledFailure && mode != Mode.SHIELDED)) {
            return true;
        }
        if (cause instanceof ApplicationFailure thrown
                && thrown.isNonRetryable()
                && thrown.getDetails().getSize() == 1) {
            fault = thrown.getDetails().get(Fault.class);
            return true;
        }
        boolean isMisfit =
                cause instanceof ApplicationFailure refusal && refusal.getType().equals(Format.MISFIT);
        Mode next = switch (mode) {
            case FIRST -> isMisfit ? Mode.PROBE : Mode.SHIELDED;
            case PROBE -> Mode.FIRST;
            case SHIELDED, REPEATED -> mode;
        };
        if (isCancelled && next != Mode.SHIELDED) {
            return true;
        }
        mode = next;
        latest = start();
        return false;
    }

    /** Whether the latest activity has given the step's result. */
    boolean haveFinished() {
        return mode != Mode.PROBE && latest().getFailure() == null;
    }

    /** What the step has thrown, if anything. */
    @Nullable
    Fault fault() {
        return fault;
    }
}
