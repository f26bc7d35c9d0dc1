package dev.fermata.temporal.stored;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The wiring with which a run began, and by which it ends whatever becomes of the code.
 *
 * @param result the number of the value that the run gives, as in {@link dev.fermata.Wiring}
 * @param resultShape that value's {@link Shape}
 * @param heartbeatMillis how long a worker may be silent before its step is tried again
 */
public record Plan(List<List<Step>> groups, int result, String resultShape, long heartbeatMillis) {
    public record Step(Call call, @Nullable Call undo) {}

    /**
     * A call of a step or an undo.
     *
     * @param name that of its method
     * @param signature what a worker's method must have to take the call
     * @param arguments the number of the value for each parameter, by name
     */
    public record Call(String name, String signature, Map<String, Integer> arguments) {}
}
