package dev.fermata.temporal.engine;

import static java.util.Objects.requireNonNull;

import dev.fermata.Wiring;
import dev.fermata.temporal.stored.Format;
import dev.fermata.temporal.stored.Plan;
import dev.fermata.temporal.stored.Shape;
import dev.fermata.temporal.stored.Shapes;
import io.temporal.common.converter.DataConverter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The steps of one type as this JVM has them. */
public final class Catalog {
    private final Wiring<?, ?, ?> wiring;
    private final Map<String, StepMethod> bySignature = new HashMap<>();
    private final Map<Integer, Shape> values = new HashMap<>();
    private final List<List<Plan.Step>> groups = new ArrayList<>();

    public Catalog(Wiring<?, ?, ?> wiring) {
        this.wiring = wiring;
        Shapes shapes = new Shapes(wiring.type());
        int number = wiring.inputs().size();
        for (List<Wiring.Step> group : wiring.groups()) {
            List<Plan.Step> steps = new ArrayList<>();
            for (Wiring.Step step : group) {
                Wiring.Call undo = step.undo();
                StepMethod method = new StepMethod(step.call(), false, shapes);
                values.put(number++, method.result);
                steps.add(new Plan.Step(
                        add(step.call(), method), undo == null ? null : add(undo, new StepMethod(undo, true, shapes))));
            }
            groups.add(steps);
        }
    }

    private Plan.Call add(Wiring.Call call, StepMethod method) {
        if (bySignature.put(method.signature, method) != null) {
            throw new IllegalArgumentException("Two methods of " + wiring.type().getName() + " would both be stored as "
                    + method.signature + ". Rename one of them.");
        }
        Map<String, Integer> arguments = new LinkedHashMap<>();
        for (int i = 0; i < call.parameters().size(); i++) {
            String name = call.parameters().get(i);
            arguments.put(name, call.arguments().get(i));
            values.putIfAbsent(call.arguments().get(i), requireNonNull(method.parameters.get(name)));
        }
        return new Plan.Call(method.name, method.signature, arguments);
    }

    public Plan plan(Duration heartbeatTimeout) {
        return new Plan(groups, wiring.result(), result().text(), heartbeatTimeout.toMillis());
    }

    public Shape result() {
        return requireNonNull(values.get(wiring.result()));
    }

    /** What is stored for the inputs of a run. */
    public List<@Nullable Object> store(Wiring.Inputs<?> inputs, DataConverter converter) {
        List<@Nullable Object> stored = new ArrayList<>();
        for (int i = 0; i < wiring.inputs().size(); i++) {
            stored.add(Format.store(
                    converter,
                    "The input " + wiring.inputs().get(i),
                    requireNonNull(values.get(i)),
                    inputs.values().get(i)));
        }
        return stored;
    }

    @Nullable
    StepMethod find(String signature) {
        return bySignature.get(signature);
    }
}
