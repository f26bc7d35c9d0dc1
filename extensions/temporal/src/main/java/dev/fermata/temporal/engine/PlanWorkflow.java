package dev.fermata.temporal.engine;

import static java.util.Objects.requireNonNull;

import dev.fermata.temporal.stored.Answer;
import dev.fermata.temporal.stored.Ending;
import dev.fermata.temporal.stored.Errand;
import dev.fermata.temporal.stored.Fault;
import dev.fermata.temporal.stored.Format;
import dev.fermata.temporal.stored.Plan;
import io.temporal.common.converter.EncodedValues;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.DynamicWorkflow;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the plan that came with its input, as {@code perform} would. It knows no user's code, so no change of that can break a
 * replay. What it asks of Temporal, and in which order, is part of the stored format.
 */
public final class PlanWorkflow implements DynamicWorkflow {
    /** The others are cut down, so that the end of a run always fits in one message. */
    private static final int WHOLE_FAULTS = 8;

    private final Map<Integer, @Nullable Object> values = new HashMap<>();
    private final NavigableMap<Integer, Plan.Call> undos = new TreeMap<>();
    private final List<Ending.Failed> failedSteps = new ArrayList<>();
    private final List<Ending.Failed> failedUndos = new ArrayList<>();
    private int inputs;
    private Duration heartbeatTimeout = Duration.ZERO;

    public PlanWorkflow() {}

    @Override
    public Object execute(EncodedValues arguments) {
        int format = arguments.get(0, Integer.class);
        if (format != Format.VERSION) {
            // Temporal tries a task that throws again, so the run waits for a newer worker.
            throw new IllegalStateException("This run is stored in format " + format + ". Upgrade fermata-temporal.");
        }
        Plan plan = arguments.get(1, Plan.class);
        heartbeatTimeout = Duration.ofMillis(plan.heartbeatMillis());
        for (Object input : arguments.get(2, List.class)) {
            values.put(inputs++, input);
        }
        Promise<?> cancellation = CancellationScope.current().getCancellationRequest();
        int done = 0;
        boolean isWhole = true;
        for (List<Plan.Step> group : plan.groups()) {
            isWhole = isWhole && !cancellation.isCompleted() && run(group, done, cancellation);
            done += group.size();
        }
        if (isWhole && (undos.isEmpty() || !cancellation.isCompleted())) {
            return kept(Format.ANSWER_MEMO, new Answer(plan.resultShape(), values.get(plan.result())), cancellation);
        }
        undos.descendingMap().forEach(this::undo);
        if (failedSteps.isEmpty() && failedUndos.isEmpty()) {
            throw new CanceledFailure("The run was cancelled, and each step that had finished was undone");
        }
        String message = Stream.concat(failedSteps.stream(), failedUndos.stream())
                .limit(WHOLE_FAULTS)
                .map(failed -> failed.name() + " failed: " + failed.fault().message())
                .collect(Collectors.joining("; "));
        throw ApplicationFailure.newNonRetryableFailure(
                message,
                Format.RUN_FAILED,
                kept(Format.ENDING_MEMO, new Ending(failedSteps, failedUndos), cancellation));
    }

    private static Object kept(String memo, Object outcome, Promise<?> cancellation) {
        if (cancellation.isCompleted()) {
            Workflow.upsertMemo(Map.of(memo, outcome));
        }
        return outcome;
    }

    /** Runs a group to its end, and tells whether each of its steps has finished. */
    private boolean run(List<Plan.Step> group, int before, Promise<?> cancellation) {
        Map<Integer, Attempts> running = new LinkedHashMap<>();
        for (Plan.Step step : group) {
            int place = before + running.size() + 1;
            running.put(place, attempts(Errand.Kind.STEP, place, step.call(), step.undo()));
        }
        int finished = 0;
        boolean isStopping = false;
        while (!running.isEmpty()) {
            List<Promise<?>> news = new ArrayList<>(isStopping ? List.of() : List.of(cancellation));
            running.values().forEach(attempts -> news.add(attempts.latest()));
            Promise.anyOf(news.toArray(Promise<?>[]::new)).getFailure();
            for (int place : List.copyOf(running.keySet())) {
                Attempts attempts = requireNonNull(running.get(place));
                if (attempts.haveEnded()) {
                    running.remove(place);
                    finished += note(place, group.get(place - before - 1), attempts) ? 1 : 0;
                }
            }
            if (!isStopping && (cancellation.isCompleted() || !failedSteps.isEmpty())) {
                isStopping = true;
                running.values().forEach(Attempts::cancel);
            }
        }
        return finished == group.size();
    }

    private boolean note(int place, Plan.Step step, Attempts attempts) {
        noteFault(step.call(), attempts, failedSteps);
        if (!attempts.haveFinished()) {
            return false;
        }
        values.put(inputs + place - 1, attempts.latest().get());
        Plan.Call undo = step.undo();
        if (undo != null) {
            undos.put(place, undo);
        }
        return true;
    }

    private void undo(int place, Plan.Call undo) {
        Attempts attempts = attempts(Errand.Kind.UNDO, place, undo, null);
        do {
            attempts.latest().getFailure();
        } while (!attempts.haveEnded());
        noteFault(undo, attempts, failedUndos);
    }

    private static void noteFault(Plan.Call call, Attempts attempts, List<Ending.Failed> failures) {
        Fault fault = attempts.fault();
        if (fault != null) {
            failures.add(new Ending.Failed(call.name(), failures.size() < WHOLE_FAULTS ? fault : fault.brief()));
        }
    }

    private Attempts attempts(Errand.Kind kind, int place, Plan.Call call, Plan.@Nullable Call undo) {
        // A reset gives the run a new id, and must not give its steps new keys.
        String run = Workflow.getInfo().getOriginalExecutionRunId();
        Errand errand = new Errand(kind, run, place, request(call), undo == null ? null : request(undo));
        return new Attempts(call.name(), errand, heartbeatTimeout);
    }

    private Errand.Request request(Plan.Call call) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        call.arguments().forEach((name, number) -> {
            if (values.containsKey(number)) {
                arguments.put(name, values.get(number));
            }
        });
        return new Errand.Request(call.signature(), arguments);
    }
}
