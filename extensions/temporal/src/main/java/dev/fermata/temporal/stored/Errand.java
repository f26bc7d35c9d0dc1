package dev.fermata.temporal.stored;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The argument of an activity.
 *
 * @param run what the keys of this run begin with
 * @param step the place of the step, from 1
 * @param undo for a step, how a worker that cannot store its result takes it back. The result is missing from its arguments
 */
public record Errand(
        Kind kind,
        String run,
        int step,
        Request call,
        @Nullable Request undo) {
    public enum Kind {
        STEP,
        UNDO,
        /** It does nothing, but only a worker that fits the step can complete it. */
        PROBE
    }

    public record Request(String signature, Map<String, @Nullable Object> arguments) {}
}
