package dev.fermata.temporal.engine;

import dev.fermata.Wiring;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.Twin;
import dev.fermata.linkage.Twins;
import dev.fermata.temporal.stored.Shape;
import dev.fermata.temporal.stored.Shapes;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A step or an undo of this JVM, which takes and gives stored values. */
public final class StepMethod {
    final String name;
    final String signature;
    final Shape result;
    final Map<String, Shape> parameters = new LinkedHashMap<>();
    private final Method method;
    private volatile @Nullable Twin twin;

    StepMethod(Wiring.Call call, boolean isUndo, Shapes shapes) {
        method = call.method();
        name = method.getName();
        result = shapes.of(isUndo ? void.class : method.getGenericReturnType());
        for (int i = 0; i < call.parameters().size(); i++) {
            parameters.put(call.parameters().get(i), shapes.of(method.getGenericParameterTypes()[i]));
        }
        signature = name
                + new TreeMap<>(parameters)
                        .entrySet().stream()
                                .map(parameter -> parameter.getKey() + ": "
                                        + parameter.getValue().text())
                                .collect(Collectors.joining(", ", "(", "): "))
                + result.text();
    }

    /** {@code unstored} is the argument for a parameter that has none in {@code stored}. */
    @Nullable
    Object[] arguments(Map<String, @Nullable Object> stored, @Nullable Object unstored) {
        List<@Nullable Object> all = new ArrayList<>();
        parameters.forEach((key, shape) -> all.add(stored.containsKey(key) ? shape.load(stored.get(key)) : unstored));
        return all.toArray();
    }

    @Suspend
    @Nullable
    Object call(Object steps, @Nullable Object[] arguments) throws Throwable {
        return AsWritten.<@Nullable Object>callTwin(c -> call(steps, arguments, c));
    }

    @Nullable
    Object call(Object steps, @Nullable Object[] arguments, Continuation<? super @Nullable Object> completion)
            throws Throwable {
        Twin known = twin;
        if (known == null) {
            known = Twins.of(method);
            twin = known;
        }
        return known.call(steps, arguments, Frames.<@Nullable Object>expecting(completion));
    }
}
