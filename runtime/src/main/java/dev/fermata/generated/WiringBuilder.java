package dev.fermata.generated;

import dev.fermata.Wiring;
import dev.fermata.convention.Convention;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Wiring} from names that the processor has checked. A method is known by its class and its signature. */
public final class WiringBuilder<S> {
    private final Class<S> type;
    private final List<String> inputs;
    private final List<List<Wiring.Step>> groups = new ArrayList<>();

    /** The value that each name has before the last group, and after it. */
    private final Map<String, Integer> before = new HashMap<>();

    private final Map<String, Integer> after = new HashMap<>();
    private int values;

    /** For a process with these inputs. */
    public WiringBuilder(Class<S> type, String... inputs) {
        this.type = type;
        this.inputs = List.of(inputs);
        this.inputs.forEach(name -> after.put(name, values++));
    }

    /** The inputs of a run. */
    public static <S> Wiring.Inputs<S> inputs(@Nullable Object... values) {
        return new Wiring.Inputs<>(Collections.unmodifiableList(Arrays.asList(values)));
    }

    /** Adds a step that waits for those before. Its {@code name} is empty if it gives nothing. */
    public void step(String name, String method, String... parameters) {
        before.putAll(after);
        after.clear();
        groups.add(new ArrayList<>());
        stepBeside(name, method, parameters);
    }

    /** Adds a step to the group of the last. */
    public void stepBeside(String name, String method, String... parameters) {
        lastGroup().add(new Wiring.Step(call(method, parameters, false), null));
        after.put(name, values++);
    }

    /** Gives the last step its undo. */
    public void undo(String method, String... parameters) {
        List<Wiring.Step> group = lastGroup();
        Wiring.Step last = group.remove(group.size() - 1);
        group.add(new Wiring.Step(last.call(), call(method, parameters, true)));
    }

    /** The wiring of a run that gives the result of this step, counted from 1. */
    public <R extends @Nullable Object, X extends Throwable> Wiring<S, R, X> giving(int step) {
        return new Wiring<>(type, inputs, groups.stream().map(List::copyOf).toList(), inputs.size() + step - 1);
    }

    private List<Wiring.Step> lastGroup() {
        return groups.get(groups.size() - 1);
    }

    private Wiring.Call call(String method, String[] parameters, boolean isUndo) {
        List<Integer> arguments = Stream.of(parameters)
                .map(name -> isUndo && after.getOrDefault(name, -1) == values - 1 ? after.get(name) : before.get(name))
                .toList();
        return new Wiring.Call(find(method), List.of(parameters), arguments);
    }

    /** {@code name} is a signature, after the name of its class and a {@code #} if it is inherited. */
    private Method find(String name) {
        int mark = name.indexOf('#');
        try {
            Class<?> owner = mark < 0 ? type : Class.forName(name.substring(0, mark), false, type.getClassLoader());
            for (Method method : owner.getDeclaredMethods()) {
                List<String> types = Stream.of(method.getParameterTypes())
                        .map(Class::getTypeName)
                        .toList();
                if (!method.isBridge()
                        && Convention.signature(method.getName(), types).equals(name.substring(mark + 1))) {
                    return method;
                }
            }
            throw new NoSuchMethodException(name);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A step of " + type.getName() + " has changed. Compile that type again.", e);
        }
    }
}
