package dev.fermata.linkage;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What Java does with the name of a class, for a class that a companion may not name. There a type variable of the same
 * name stands for it, which checks nothing when the program runs.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
public final class PrivateTypes {
    /** The variable of a pattern. An {@code instanceof} can declare one of this class, and none of a type variable. */
    public static final class Matched<T extends @Nullable Object> implements Supplier<T> {
        /** What the pattern has bound. */
        public T value;

        private Matched(T value) {
            this.value = value;
        }

        @Override
        public T get() {
            return value;
        }
    }

    private PrivateTypes() {}

    /** A cast. */
    public static <T> @Nullable T cast(Class<?> type, @Nullable Object value) {
        if (value != null && !type.isInstance(value)) {
            throw new ClassCastException(value.getClass() + " cannot be cast to " + type);
        }
        return (T) value;
    }

    /** A type pattern: a {@link Matched}, or null. */
    public static <T> @Nullable Supplier<T> match(Class<?> type, @Nullable Object value) {
        return type.isInstance(value) ? matchAny(value) : null;
    }

    /** A pattern that takes any value, null too. */
    @SuppressWarnings("NullAway")
    public static <T> Supplier<T> matchAny(@Nullable Object value) {
        return new Matched<>((T) value);
    }

    /** Reads a component for a record pattern; {@code failure} is the constructor of {@code MatchException}. */
    public static <T extends @Nullable Object> T component(
            Supplier<T> accessor, BiFunction<String, Throwable, RuntimeException> failure) {
        try {
            return accessor.get();
        } catch (Throwable thrown) {
            throw failure.apply(thrown.toString(), thrown);
        }
    }

    /** The selector of a switch over an enum, whose labels are the names of its constants. */
    public static @Nullable String nameOf(@Nullable Object constant) {
        return constant == null ? null : ((Enum<?>) constant).name();
    }

    /** {@code new element[length]...}. */
    public static <A> A newArray(Class<?> element, int... lengths) {
        return (A) Array.newInstance(element, lengths);
    }

    /** {@code new element[] {values}}. */
    public static <A> A arrayOf(Class<?> element, @Nullable Object[] values) {
        Object array = Array.newInstance(element, values.length);
        System.arraycopy(values, 0, array, 0, values.length);
        return (A) array;
    }

    /** The same handle, taking and giving every reference as an {@code Object}. */
    public static MethodHandle erased(MethodHandle handle) {
        return handle.asType(handle.type().erase());
    }
}
