package dev.fermata.linkage;

import java.lang.reflect.Method;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The twins of the instance methods of one class. Its companion registers the table when it is initialised. */
public abstract class TwinTable {
    private static final ClassValue<AtomicReference<@Nullable TwinTable>> TABLES = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable TwinTable> computeValue(Class<?> companion) {
            return new AtomicReference<>();
        }
    };

    /** For companions. */
    protected TwinTable() {}

    /** The twin for a signature such as {@code save(java.lang.String,int[])}, or null. */
    protected abstract @Nullable Twin twin(String signature);

    /** Makes this the table of the companion in which its class is nested. */
    public final void register() {
        TABLES.get(getClass().getNestHost()).set(this);
    }

    /** The twin that the companion of its class has for {@code method}, or null. */
    static @Nullable Twin find(Method method) {
        Class<?> companion = companionOf(method.getDeclaringClass());
        if (companion == null) {
            return null;
        }
        StringJoiner parameters = new StringJoiner(",", "(", ")");
        for (Class<?> parameter : method.getParameterTypes()) {
            parameters.add(parameter.getTypeName());
        }
        TwinTable table = TABLES.get(companion).get();
        return table == null ? null : table.twin(method.getName() + parameters);
    }

    /** The companion of {@code type}, initialised, or null if it has none. */
    private static @Nullable Class<?> companionOf(Class<?> type) {
        try {
            return Class.forName(prefix(type) + "Coroutines", true, type.getClassLoader());
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    private static String prefix(Class<?> type) {
        Class<?> outer = type.getDeclaringClass();
        return outer == null ? type.getName() : prefix(outer) + "_" + type.getSimpleName();
    }
}
