package dev.fermata.carried;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The thread-locals that are registered with Micrometer's {@code ContextRegistry}. They may come and go at any time. */
final class MicrometerRegistry {
    private static final @Nullable Class<?> REGISTRY = LibraryVariables.load("io.micrometer.context.ContextRegistry");

    /** The registry's own list, which follows its changes. */
    private final List<?> accessors;

    private final Method getValue;
    private final Method setValue;
    private final Method clear;
    private final Method restoreValue;
    private final Method restoreNone;

    MicrometerRegistry() {
        try {
            Class<?> registry = requireNonNull(REGISTRY);
            Class<?> accessor = requireNonNull(LibraryVariables.load("io.micrometer.context.ThreadLocalAccessor"));
            accessors = (List<?>) registry.getMethod("getThreadLocalAccessors")
                    .invoke(registry.getMethod("getInstance").invoke(null));
            getValue = accessor.getMethod("getValue");
            setValue = accessor.getMethod("setValue", Object.class);
            restoreValue = accessor.getMethod("restore", Object.class);
            clear = methodOrReset(accessor, "setValue");
            restoreNone = methodOrReset(accessor, "restore");
        } catch (ReflectiveOperationException e) {
            throw LibraryVariables.tooOld(e);
        }
    }

    /** The first releases had only {@code reset}. */
    private static Method methodOrReset(Class<?> accessor, String name) throws NoSuchMethodException {
        try {
            return accessor.getMethod(name);
        } catch (NoSuchMethodException e) {
            return accessor.getMethod("reset");
        }
    }

    static boolean isPresent() {
        return REGISTRY != null;
    }

    /** {@code known} if it begins with what is registered now and then has only {@code others}; else such a list. */
    CarriedVariable[] inFrontOf(CarriedVariable[] others, CarriedVariable[] known) {
        int count = 0;
        boolean isSame = true;
        for (Object accessor : accessors) {
            if (isOurs(accessor)) {
                isSame &= count < known.length && known[count] instanceof Registered old && old.accessor == accessor;
                count++;
            }
        }
        if (isSame && known.length == count + others.length) {
            return known;
        }
        List<CarriedVariable> all = new ArrayList<>();
        accessors.stream().filter(MicrometerRegistry::isOurs).forEach(accessor -> all.add(new Registered(accessor)));
        all.addAll(List.of(others));
        return all.toArray(new CarriedVariable[0]);
    }

    /** {@link LibraryVariables} has observations. */
    private static boolean isOurs(Object accessor) {
        return !accessor.getClass()
                .getName()
                .equals("io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor");
    }

    private final class Registered extends CarriedVariable {
        final Object accessor;

        Registered(Object accessor) {
            this.accessor = accessor;
        }

        @Override
        @Nullable
        Object get() throws Exception {
            return getValue.invoke(accessor);
        }

        @Override
        @Nullable
        Object set(@Nullable Object value) throws Exception {
            return value == null ? clear.invoke(accessor) : setValue.invoke(accessor, value);
        }

        @Override
        void undo(@Nullable Object before, @Nullable Object value, @Nullable Object receipt) throws Exception {
            if (before == null) {
                restoreNone.invoke(accessor);
            } else {
                restoreValue.invoke(accessor, before);
            }
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Registered that && that.accessor == accessor;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(accessor);
        }
    }
}
