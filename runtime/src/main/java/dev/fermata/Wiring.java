package dev.fermata;

import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the steps of a type with {@code @Steps(durable = true)} fit together, for an engine that stores their progress. The
 * companion's {@code wiring()} gives it.
 *
 * <p>The values of a run are numbered: first its inputs, and then the result of each step in order, void ones too.
 *
 * @param type the type that has the steps
 * @param inputs the names of the inputs
 * @param groups the steps in their order; those of one group run side by side
 * @param result the number of the value that a run gives
 * @param <S> that type
 * @param <R> what a run gives
 * @param <X> what it may throw
 */
@SuppressWarnings("UnusedTypeParameter") // They give an engine its types.
public record Wiring<S, R extends @Nullable Object, X extends Throwable>(
        Class<S> type, List<String> inputs, List<List<Step>> groups, int result) {
    /**
     * A step.
     *
     * @param call how to do it
     * @param undo how to take it back, or null
     */
    public record Step(Call call, @Nullable Call undo) {}

    /**
     * A call of a step or an undo.
     *
     * @param method its method
     * @param parameters the names of that method's parameters
     * @param arguments the number of the value for each
     */
    public record Call(Method method, List<String> parameters, List<Integer> arguments) {}

    /**
     * The inputs of one run. The companion's {@code inputs(...)} gives them.
     *
     * @param values in the order of {@link Wiring#inputs()}
     * @param <S> the type that has the steps
     */
    public record Inputs<S>(List<@Nullable Object> values) {}
}
