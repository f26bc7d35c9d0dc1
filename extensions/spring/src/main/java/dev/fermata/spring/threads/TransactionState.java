package dev.fermata.spring.threads;

import dev.fermata.spring.release.SpringInternals;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of the thread-locals in which Spring keeps a thread's transaction, connections and sessions. */
final class TransactionState {
    static final TransactionState NONE = new TransactionState(Map.of());

    private static final Map<SpringInternals, ThreadLocal<@Nullable Object>> LOCALS = locals();

    private final Map<SpringInternals, Object> values;

    TransactionState(Map<SpringInternals, Object> values) {
        this.values = values;
    }

    @SuppressWarnings("unchecked") // Each gets only values of the type that it had.
    private static Map<SpringInternals, ThreadLocal<@Nullable Object>> locals() {
        Map<SpringInternals, ThreadLocal<@Nullable Object>> locals = new EnumMap<>(SpringInternals.class);
        Stream.of(
                        SpringInternals.RESOURCES,
                        SpringInternals.SYNCHRONIZATIONS,
                        SpringInternals.IS_ACTIVE,
                        SpringInternals.NAME,
                        SpringInternals.IS_READ_ONLY,
                        SpringInternals.ISOLATION,
                        SpringInternals.STATUS)
                .forEach(name -> locals.put(name, (ThreadLocal<@Nullable Object>) name.read(null)));
        return locals;
    }

    /** What this thread has in one of them. */
    static @Nullable Object current(SpringInternals name) {
        return Objects.requireNonNull(LOCALS.get(name)).get();
    }

    /** Gives this thread these values, and returns those that it had. */
    TransactionState swapIn() {
        Map<SpringInternals, Object> before = new EnumMap<>(SpringInternals.class);
        LOCALS.forEach((name, local) -> {
            Object old = local.get();
            if (old != null) {
                before.put(name, old);
            }
            Object value = values.get(name);
            if (value == null) {
                local.remove();
            } else {
                local.set(value);
            }
        });
        return new TransactionState(before);
    }
}
