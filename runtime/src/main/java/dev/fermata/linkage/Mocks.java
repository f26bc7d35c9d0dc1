package dev.fermata.linkage;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Knows a Mockito mock or spy. Mockito rewrites a class's methods as written, which a machine never calls, and its mocks
 * share that class with the real objects, so each object must be asked about.
 */
final class Mocks {
    private static final @Nullable Class<?> MOCKITO = find("org.mockito.Mockito");

    /** A constant, so that without Mockito the JIT drops the question. */
    static final boolean ARE_POSSIBLE = MOCKITO != null;

    private Mocks() {}

    static boolean is(Object receiver) {
        try {
            return mayExist() && Question.IS_MOCK != null && (boolean) Question.IS_MOCK.invokeExact(receiver);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    /** Asking Mockito would start it, with its agent. No mock exists before a class of this package has been loaded. */
    private static boolean mayExist() {
        ClassLoader loader = requireNonNull(MOCKITO).getClassLoader();
        return loader == null || loader.getDefinedPackage("org.mockito.invocation") != null;
    }

    private static @Nullable Class<?> find(String name) {
        for (ClassLoader loader : new ClassLoader[] {
            Mocks.class.getClassLoader(), Thread.currentThread().getContextClassLoader()
        }) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException | LinkageError absent) {
                // The next loader may have it.
            }
        }
        return null;
    }

    private static final class Question {
        static final @Nullable MethodHandle IS_MOCK = prepare(requireNonNull(MOCKITO));

        /** Null if this Mockito cannot start, in which case it makes no mocks either. */
        private static @Nullable MethodHandle prepare(Class<?> mockito) {
            try {
                MethodHandles.Lookup lookup = MethodHandles.publicLookup();
                MethodHandle details = lookup.unreflect(mockito.getMethod("mockingDetails", Object.class));
                MethodHandle isMock = MethodHandles.filterReturnValue(
                        details,
                        lookup.findVirtual(
                                details.type().returnType(), "isMock", MethodType.methodType(boolean.class)));
                return (boolean) isMock.invokeExact(new Object()) ? null : isMock;
            } catch (Throwable unusable) {
                return null;
            }
        }
    }
}
