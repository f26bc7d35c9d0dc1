package dev.fermata.carried;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Logback's MDC, moved without a copy. Its public methods would copy the map three times for each suspension. Logback keeps
 * a map to write to, and a snapshot of that which it drops at each change; the snapshot is the carried value.
 */
final class LogbackMdc extends CarriedVariable {
    private final ThreadLocal<@Nullable Map<String, String>> writable;
    private final ThreadLocal<@Nullable Map<String, String>> snapshot;

    private LogbackMdc(Object adapter) throws ReflectiveOperationException {
        writable = threadLocal(adapter, "readWriteThreadLocalMap");
        snapshot = threadLocal(adapter, "readOnlyThreadLocalMap");
    }

    /** Null if the adapter is not Logback's, or is of a release or in a module in which those two cannot be reached. */
    static @Nullable LogbackMdc of(Object adapter) {
        try {
            return adapter.getClass().getName().equals("ch.qos.logback.classic.util.LogbackMDCAdapter")
                    ? new LogbackMdc(adapter)
                    : null;
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            return null;
        }
    }

    @SuppressWarnings("unchecked")
    private static ThreadLocal<@Nullable Map<String, String>> threadLocal(Object adapter, String name)
            throws ReflectiveOperationException {
        Field field = adapter.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return (ThreadLocal<@Nullable Map<String, String>>) field.get(adapter);
    }

    @Override
    @Nullable
    Object get() {
        Map<String, String> current = writable.get();
        if (current == null || current.isEmpty()) {
            return null;
        }
        Map<String, String> known = snapshot.get();
        if (known == null) {
            known = Collections.unmodifiableMap(new LinkedHashMap<>(current));
            snapshot.set(known);
        }
        return known;
    }

    @Override
    @SuppressWarnings("unchecked") // It came from get.
    @Nullable
    Object set(@Nullable Object value) {
        Map<String, String> entries = (Map<String, String>) value;
        snapshot.set(entries);
        writable.set(entries == null ? null : new CopiedOnWrite(entries));
        return null;
    }

    private static final class CopiedOnWrite extends AbstractMap<String, String> {
        private Map<String, String> entries;
        private boolean isCopy;

        CopiedOnWrite(Map<String, String> shared) {
            this.entries = shared;
        }

        private Map<String, String> own() {
            entries = isCopy ? entries : new LinkedHashMap<>(entries);
            isCopy = true;
            return entries;
        }

        @Override
        public @Nullable String get(Object key) {
            return entries.get(key);
        }

        @Override
        public @Nullable String put(String key, String value) {
            return own().put(key, value);
        }

        @Override
        public @Nullable String remove(Object key) {
            return own().remove(key);
        }

        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public Set<Entry<String, String>> entrySet() {
            return entries.entrySet();
        }
    }
}
