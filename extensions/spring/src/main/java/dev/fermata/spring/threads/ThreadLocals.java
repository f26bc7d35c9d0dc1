package dev.fermata.spring.threads;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import reactor.util.context.Context;

/** Lets the thread-locals that are registered with Micrometer follow a call to another thread. */
public final class ThreadLocals {
    private ThreadLocals() {}

    /**
     * Notes what this thread has now, which advice may have changed since the coroutine's turn began.
     *
     * @param base the context so far
     * @return {@code base} with those values
     */
    public static Context into(Context base) {
        Context context = base;
        for (ThreadLocalAccessor<?> local : ContextRegistry.getInstance().getThreadLocalAccessors()) {
            Object value = local.getValue();
            context = value == null ? context.delete(local.key()) : context.put(local.key(), value);
        }
        return context;
    }
}
