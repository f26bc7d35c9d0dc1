package dev.fermata.temporal.engine;

import static java.util.Objects.requireNonNull;

import dev.fermata.Deferred;
import dev.fermata.RootScope;
import dev.fermata.StepKeys;
import dev.fermata.UndoLog;
import dev.fermata.annotation.Suspend;
import dev.fermata.temporal.stored.Errand;
import dev.fermata.temporal.stored.Format;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.activity.DynamicActivity;
import io.temporal.common.converter.DataConverter;
import io.temporal.common.converter.EncodedValues;
import io.temporal.failure.ApplicationFailure;
import org.jspecify.annotations.Nullable;

/** Takes every activity of a task queue, and starts its step or undo as a coroutine. No thread waits for that. */
public final class StepActivity implements DynamicActivity {
    final Catalog catalog;
    final Object steps;
    final DataConverter converter;
    private final RootScope running;
    private final RootScope reporting;

    /** The steps run in {@code running}. Their heartbeats and outcomes are sent from {@code reporting}, which may block. */
    public StepActivity(
            Catalog catalog, Object steps, DataConverter converter, RootScope running, RootScope reporting) {
        this.catalog = catalog;
        this.steps = steps;
        this.converter = converter;
        this.running = running;
        this.reporting = reporting;
    }

    @Override
    public @Nullable Object execute(EncodedValues values) {
        ActivityExecutionContext activity = Activity.getExecutionContext();
        int format = values.get(0, Integer.class);
        if (format != Format.VERSION) {
            throw misfit(activity.getInfo().getActivityType(), "It is stored in format " + format + ".");
        }
        Errand errand = values.get(1, Errand.class);
        String signature = errand.call().signature();
        StepMethod method = catalog.find(signature);
        if (method == null) {
            throw misfit(signature, "It was removed or renamed, or its types have changed.");
        }
        @Nullable Object[] arguments;
        try {
            arguments = method.arguments(errand.call().arguments(), null);
        } catch (RuntimeException unreadable) {
            throw misfit(signature, unreadable.getMessage() + ".");
        }
        if (errand.kind() != Errand.Kind.PROBE) {
            Deferred<@Nullable Object, Throwable> step = running.<@Nullable Object, Throwable>async(
                    StepActivityCoroutines.perform(this, errand, method, arguments));
            Reporter reporter = new Reporter(step, running.job(), activity.useLocalManualCompletion());
            reporting.launch(
                    ReporterCoroutines.report(reporter, activity.getInfo().getHeartbeatTimeout()));
        }
        return null;
    }

    private static ApplicationFailure misfit(String step, String reason) {
        return ApplicationFailure.newFailure(
                "This worker cannot run " + step + ". " + reason + " The run waits for one that can.", Format.MISFIT);
    }

    /** Gives what is to be stored of the result. If that cannot be, the workflow could not undo the step, so this does. */
    @Suspend
    @Nullable
    Object perform(Errand errand, StepMethod method, @Nullable Object[] arguments) throws Throwable {
        StepKeys keys = new StepKeys(errand.run());
        if (errand.kind() == Errand.Kind.UNDO) {
            keys.beginUndo(errand.step());
            method.call(steps, arguments);
            return null;
        }
        keys.begin(errand.step());
        Object result = method.call(steps, arguments);
        try {
            return Format.store(converter, "The result of " + method.name, method.result, result);
        } catch (RuntimeException unstorable) {
            Errand.Request request = errand.undo();
            UndoLog log = new UndoLog();
            if (request != null) {
                log.add(errand.step(), () -> {
                    StepMethod undo = requireNonNull(
                            catalog.find(request.signature()), "This worker lacks " + request.signature());
                    keys.beginUndo(errand.step());
                    undo.call(steps, undo.arguments(request.arguments(), result));
                });
            }
            log.run(unstorable);
            throw unstorable;
        }
    }
}
