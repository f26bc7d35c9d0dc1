package dev.fermata.internal.dispatch;

import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Carries the value of one {@link ThreadLocal}. */
public final class ThreadLocalElement<T extends @Nullable Object> implements ThreadContextElement {
    /** One key for each thread-local, so that a later value replaces an earlier one. */
    private static final Map<ThreadLocal<?>, CoroutineContext.Key<?>> KEYS =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final ThreadLocal<T> local;
    private final T value;
    private final CoroutineContext.Key<?> key;

    public ThreadLocalElement(ThreadLocal<T> local, T value) {
        this.local = local;
        this.value = value;
        this.key = KEYS.computeIfAbsent(local, unused -> new CoroutineContext.Key<>("ThreadLocal"));
    }

    @Override
    public CoroutineContext.Key<?> key() {
        return key;
    }

    @Override
    public Registration install(CoroutineContext context) {
        T before = local.get();
        local.set(value);
        return () -> local.set(before);
    }
}
