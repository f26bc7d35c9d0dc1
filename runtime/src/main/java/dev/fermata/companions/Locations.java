package dev.fermata.companions;

import dev.fermata.convention.Convention;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says where a generated frame or lambda stands in the user's source. */
public final class Locations {
    private record Label(String field, VarHandle handle) {}

    private static final ClassValue<Optional<Label>> LABELS = new ClassValue<>() {
        @Override
        protected Optional<Label> computeValue(Class<?> frame) {
            Lookup companion = Companions.around(frame);
            LineTable table = LineTable.of(frame.getNestHost());
            String field = table == null
                    ? null
                    : table.labelField(frame.getSimpleName()).orElse(null);
            try {
                return companion == null || field == null
                        ? Optional.empty()
                        : Optional.of(new Label(field, companion.findVarHandle(frame, field, int.class)));
            } catch (ReflectiveOperationException renamedByShrinker) {
                return Optional.empty();
            }
        }
    };

    private Locations() {}

    /** The call at which {@code frame} waits; null if the processor did not write its class. */
    public static @Nullable StackTraceElement ofFrame(Object frame) {
        Class<?> type = frame.getClass();
        if (Companions.around(type) == null) {
            return null;
        }
        return at(
                type,
                LABELS.get(type)
                        .map(label ->
                                Convention.labelKey(type.getSimpleName(), label.field, (int) label.handle.get(frame)))
                        .orElse(""));
    }

    /** Where the lambda was written whose class is {@code lambda}. */
    public static StackTraceElement ofLambda(Class<?> lambda) {
        return at(lambda, lambda.getSimpleName());
    }

    /** Without a table, the generated class is the best that can be named. */
    private static StackTraceElement at(Class<?> generated, String key) {
        LineTable table = LineTable.of(generated.getNestHost());
        LineTable.Place place = table == null ? null : table.places().get(key);
        return table == null || place == null
                ? new StackTraceElement(generated.getName(), "invokeSuspend", null, -1)
                : table.element(place.method(), place.line());
    }
}
