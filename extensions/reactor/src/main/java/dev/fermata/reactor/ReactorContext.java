package dev.fermata.reactor;

import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import io.micrometer.context.ContextSnapshotFactory;
import reactor.util.context.Context;

/** Reactor's context as an element of a coroutine's. */
class ReactorContext implements CoroutineContext.Element {
    private static final Key<ReactorContext> KEY = new Key<>("ReactorContext");

    private static final boolean HAS_MICROMETER =
            ReactorContext.class.getResource("/io/micrometer/context/ContextRegistry.class") != null;

    final Context values;

    private ReactorContext(Context values) {
        this.values = values;
    }

    static ReactorContext of(Context values) {
        return HAS_MICROMETER ? new WithThreadLocals(values) : new ReactorContext(values);
    }

    static Context in(CoroutineContext context) {
        ReactorContext element = context.get(KEY);
        return element == null ? Context.empty() : element.values;
    }

    @Override
    public final Key<?> key() {
        return KEY;
    }

    @Override
    public final String toString() {
        return "ReactorContext";
    }

    /** It clears what the context lacks, since the thread may be in the middle of another request. */
    private static final class WithThreadLocals extends ReactorContext implements ThreadContextElement {
        private static final ContextSnapshotFactory THREAD_LOCALS =
                ContextSnapshotFactory.builder().clearMissing(true).build();

        WithThreadLocals(Context values) {
            super(values);
        }

        @Override
        public Registration install(CoroutineContext context) {
            return THREAD_LOCALS.setThreadLocalsFrom(values)::close;
        }
    }
}
