package dev.fermata.processor;

import com.sun.source.util.JavacTask;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import javax.annotation.processing.ProcessingEnvironment;
import org.jspecify.annotations.Nullable;

/** Finds javac's own processing environment behind the wrappers of Gradle and IntelliJ. */
final class JavacEnvironment {
    private JavacEnvironment() {}

    /** The task to which {@code environment} belongs, or null under another compiler. */
    static @Nullable JavacTask taskOf(ProcessingEnvironment environment) {
        if (environment.getClass().getName().startsWith("com.sun.tools.javac.")) {
            return JavacTask.instance(environment);
        }
        Object wrapper =
                Proxy.isProxyClass(environment.getClass()) ? Proxy.getInvocationHandler(environment) : environment;
        for (Class<?> type = wrapper.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                JavacTask task = valueOf(field, wrapper) instanceof ProcessingEnvironment inner && inner != environment
                        ? taskOf(inner)
                        : null;
                if (task != null) {
                    return task;
                }
            }
        }
        return null;
    }

    private static @Nullable Object valueOf(Field field, Object holder) {
        try {
            return field.trySetAccessible() ? field.get(holder) : null;
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
