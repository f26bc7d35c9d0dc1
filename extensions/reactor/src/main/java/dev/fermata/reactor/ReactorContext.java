package dev.fermata.reactor;

import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.InitialThreadValues;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.ThreadLocalAccessor;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/** Reactor's context as an element of a coroutine's. */
final class ReactorContext implements InitialThreadValues {
    private static final Key<ReactorContext> KEY = new Key<>("ReactorContext");

    private static final boolean HAS_MICROMETER =
            ReactorContext.class.getResource("/io/micrometer/context/ContextRegistry.class") != null;

    final Context values;

    private ReactorContext(Context values) {
        this.values = values;
    }

    static ReactorContext of(Context values) {
        return new ReactorContext(values);
    }

    static Context in(CoroutineContext context) {
        ReactorContext element = context.get(KEY);
        return element == null ? Context.empty() : element.values;
    }

    @Override
    public Key<?> key() {
        return KEY;
    }

    @Override
    public String toString() {
        return "ReactorContext";
    }

    @Override
    public @Nullable Change changeFrom(CoroutineContext outer) {
        return HAS_MICROMETER ? ThreadLocals.change(in(outer), values) : null;
    }

    /** Loaded only where Micrometer is. */
    private static final class ThreadLocals {
        /** Sets each registered thread-local whose entry differs, and leaves the others as the coroutine has them. */
        static @Nullable Change change(Context before, Context after) {
            List<Object> keys = ContextRegistry.getInstance().getThreadLocalAccessors().stream()
                    .<Object>map(ThreadLocalAccessor::key)
                    .filter(key -> !before.getOrEmpty(key).equals(after.getOrEmpty(key)))
                    .toList();
            return keys.isEmpty()
                    ? null
                    : () -> {
                        ContextSnapshot.Scope scope = ContextSnapshotFactory.builder()
                                .clearMissing(true)
                                .build()
                                .captureFrom(after)
                                .setThreadLocals(keys::contains);
                        return scope::close;
                    };
        }
    }
}
