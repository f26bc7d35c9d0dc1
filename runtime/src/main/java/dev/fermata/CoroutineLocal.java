package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.carried.LocalValues;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.coroutines.StartingValues;
import java.lang.ref.Reference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread-local whose value belongs to the coroutine. It lasts across suspensions, and no other coroutine sees a change.
 *
 * <pre>{@code
 * static final CoroutineLocal<String> TENANT = new CoroutineLocal<>();
 *
 * @Suspend
 * String serve(String tenant) {
 *     TENANT.set(tenant);
 *     delay(10);
 *     return TENANT.get();
 * }
 * }</pre>
 *
 * A coroutine starts with the values of whoever starts it, plain thread or parent. The objects themselves are shared, so
 * prefer ones that cannot change. In plain code this is an ordinary {@code ThreadLocal}.
 *
 * @param <T> the type of the value
 */
public class CoroutineLocal<T extends @Nullable Object> extends ThreadLocal<T> {
    /**
     * A context element that starts a coroutine with no carried values at all, the MDC and the others included. Use it
     * for a worker that outlives the request that launches it. On a root scope it holds for all that is launched there.
     */
    public static final CoroutineContext CLEAN = StartingValues.CLEAN;

    @SuppressWarnings("this-escape") // Only its identity is used.
    private final Reference<?> key = LocalValues.keyOf(this);

    /** A variable whose value is at first null, or what an override of {@code initialValue} gives. */
    public CoroutineLocal() {}

    /**
     * A variable with a first value.
     *
     * @param supplier is asked when a coroutine or a thread that has no value reads the variable
     * @param <S> the type of the value
     * @return the variable
     */
    public static <S extends @Nullable Object> CoroutineLocal<S> withInitial(Supplier<? extends S> supplier) {
        requireNonNull(supplier, "supplier");
        return new CoroutineLocal<>() {
            @Override
            protected S initialValue() {
                return supplier.get();
            }
        };
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // Only a T is put under this key.
    public T get() {
        Object value = LocalValues.get(key);
        if (value == LocalValues.ABSENT) {
            value = initialValue();
            LocalValues.put(key, value);
        }
        return (T) value;
    }

    @Override
    public void set(T value) {
        LocalValues.put(key, value);
    }

    @Override
    public void remove() {
        LocalValues.put(key, LocalValues.ABSENT);
    }
}
