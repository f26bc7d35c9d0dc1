package dev.fermata.carried;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of all {@code CoroutineLocal}s on a thread, as one array that is never changed. It holds a key and then its
 * value. A key is a weak reference to its variable, so a value goes some time after its variable does.
 */
public final class LocalValues extends CarriedVariable {
    /** What {@link #get(Reference)} gives for a variable without a value. */
    public static final Object ABSENT = new Object();

    private static final @Nullable Object[] EMPTY = {};
    private static final ThreadLocal<@Nullable Object @Nullable []> CURRENT = new ThreadLocal<>();

    LocalValues() {}

    /** The key of a new variable. */
    public static Reference<?> keyOf(Object variable) {
        CarriedValues.noteLocal();
        return new WeakReference<>(variable);
    }

    public static @Nullable Object get(Reference<?> key) {
        @Nullable Object[] entries = entries();
        for (int i = 0; i < entries.length; i += 2) {
            if (entries[i] == key) {
                return entries[i + 1];
            }
        }
        return ABSENT;
    }

    /** {@link #ABSENT} removes the value. */
    public static void put(Reference<?> key, @Nullable Object value) {
        @Nullable Object[] entries = entries();
        List<@Nullable Object> kept = new ArrayList<>(entries.length + 2);
        for (int i = 0; i < entries.length; i += 2) {
            if (entries[i] instanceof Reference<?> other && other != key && !other.refersTo(null)) {
                kept.add(other);
                kept.add(entries[i + 1]);
            }
        }
        if (value != ABSENT) {
            kept.add(key);
            kept.add(value);
        }
        CURRENT.set(kept.isEmpty() ? null : kept.toArray());
    }

    private static @Nullable Object[] entries() {
        @Nullable Object[] entries = CURRENT.get();
        return entries == null ? EMPTY : entries;
    }

    static void clear() {
        CURRENT.set(null);
    }

    @Override
    @Nullable
    Object get() {
        return CURRENT.get();
    }

    @Override
    @Nullable
    Object set(@Nullable Object value) {
        CURRENT.set((@Nullable Object[]) value);
        return null;
    }
}
