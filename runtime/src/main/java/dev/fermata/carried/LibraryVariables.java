package dev.fermata.carried;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The thread-locals of the libraries that are on the class path. They are reached by reflection, so none is needed. */
final class LibraryVariables {
    private LibraryVariables() {}

    /** Setting one of them may change a later one, as a span that becomes current may write its id to the MDC. */
    static List<CarriedVariable> find() {
        List<CarriedVariable> found = new ArrayList<>();
        Class<?> type;
        try {
            if (MicrometerRegistry.isPresent()
                    && (type = load("io.micrometer.observation.ObservationRegistry")) != null) {
                found.add(new ObservationScopes(type));
            }
            if ((type = load("io.opentelemetry.context.Context")) != null) {
                found.add(new OpenTelemetryContext(type));
            }
            if ((type = load("io.grpc.Context")) != null) {
                found.add(new GrpcContext(type));
            }
            if ((type = load("org.apache.logging.log4j.ThreadContext")) != null) {
                found.add(new Log4jPart(type, "getContext", "clearMap", type.getMethod("putAll", Map.class)));
                found.add(
                        new Log4jPart(type, "cloneStack", "clearStack", type.getMethod("setStack", Collection.class)));
            }
            if ((type = load("org.slf4j.MDC")) != null) {
                LogbackMdc logback =
                        LogbackMdc.of(type.getMethod("getMDCAdapter").invoke(null));
                found.add(logback != null ? logback : new Mdc(type));
            }
        } catch (ReflectiveOperationException e) {
            throw tooOld(e);
        }
        return found;
    }

    static LinkageError tooOld(ReflectiveOperationException cause) {
        return new LinkageError(
                "Fermata carries this library's thread-locals across suspensions, and needs a later release of it: "
                        + cause,
                cause);
    }

    static @Nullable Class<?> load(String name) {
        try {
            return Class.forName(name, false, LibraryVariables.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private static final class Mdc extends CarriedVariable {
        private final Method copy;
        private final Method replace;
        private final Method clear;

        Mdc(Class<?> type) throws ReflectiveOperationException {
            copy = type.getMethod("getCopyOfContextMap");
            replace = type.getMethod("setContextMap", Map.class);
            clear = type.getMethod("clear");
        }

        @Override
        @Nullable
        Object get() throws Exception {
            return copy.invoke(null) instanceof Map<?, ?> map && !map.isEmpty() ? map : null;
        }

        @Override
        @Nullable
        Object set(@Nullable Object value) throws Exception {
            return value == null ? clear.invoke(null) : replace.invoke(null, value);
        }
    }

    /** The map or the stack of Log4j's {@code ThreadContext}. */
    static final class Log4jPart extends CarriedVariable {
        private final Method copy;
        private final Method clear;
        private final Method fill;

        Log4jPart(Class<?> type, String copy, String clear, Method fill) throws ReflectiveOperationException {
            this.copy = type.getMethod(copy);
            this.clear = type.getMethod(clear);
            this.fill = fill;
        }

        @Override
        @Nullable
        Object get() throws Exception {
            Object part = copy.invoke(null);
            // The bridge to SLF4J gives null for an empty map.
            boolean isEmpty =
                    part == null || (part instanceof Map<?, ?> map ? map.isEmpty() : ((Collection<?>) part).isEmpty());
            return isEmpty ? null : part;
        }

        @Override
        @Nullable
        Object set(@Nullable Object value) throws Exception {
            clear.invoke(null);
            return value == null ? null : fill.invoke(null, value);
        }
    }

    private static final class OpenTelemetryContext extends CarriedVariable {
        private final Method current;
        private final Method root;
        private final Method makeCurrent;

        OpenTelemetryContext(Class<?> type) throws ReflectiveOperationException {
            current = type.getMethod("current");
            root = type.getMethod("root");
            makeCurrent = type.getMethod("makeCurrent");
        }

        @Override
        @Nullable
        Object get() throws Exception {
            Object context = current.invoke(null);
            return context == root.invoke(null) ? null : context;
        }

        @Override
        Object set(@Nullable Object value) throws Exception {
            return makeCurrent.invoke(value == null ? root.invoke(null) : value);
        }

        /** A scope closes only while its own context is current. */
        @Override
        void undo(@Nullable Object before, @Nullable Object value, @Nullable Object scope) throws Exception {
            if (get() != value) {
                set(value);
            }
            ((AutoCloseable) requireNonNull(scope)).close();
        }
    }

    private static final class GrpcContext extends CarriedVariable {
        private final Method current;
        private final Field root;
        private final Method attach;
        private final Method detach;

        GrpcContext(Class<?> type) throws ReflectiveOperationException {
            current = type.getMethod("current");
            root = type.getField("ROOT");
            attach = type.getMethod("attach");
            detach = type.getMethod("detach", type);
        }

        @Override
        @Nullable
        Object get() throws Exception {
            Object context = current.invoke(null);
            return context == root.get(null) ? null : context;
        }

        @Override
        Object set(@Nullable Object value) throws Exception {
            return attach.invoke(value == null ? root.get(null) : value);
        }

        @Override
        void undo(@Nullable Object before, @Nullable Object value, @Nullable Object previous) throws Exception {
            detach.invoke(current.invoke(null), previous);
        }
    }

    /**
     * The open scopes of Micrometer's observations. Their handlers keep state on the thread too, so each scope is closed
     * there when the coroutine leaves, and opened again where it goes on. Micrometer's own accessor would do that only for
     * one that the coroutine began with.
     */
    private static final class ObservationScopes extends CarriedVariable {
        private final Object registry;
        private final Method current;
        private final Method replace;
        private final Method previous;
        private final Method observation;
        private final Method open;

        ObservationScopes(Class<?> type) throws ReflectiveOperationException {
            registry = type.getMethod("create").invoke(null); // All registries share one thread-local.
            current = type.getMethod("getCurrentObservationScope");
            Class<?> scope = current.getReturnType();
            replace = type.getMethod("setCurrentObservationScope", scope);
            previous = scope.getMethod("getPreviousObservationScope");
            observation = scope.getMethod("getCurrentObservation");
            open = observation.getReturnType().getMethod("openScope");
        }

        @Override
        @Nullable
        Object get() throws Exception {
            return current.invoke(registry);
        }

        @Override
        @Nullable
        Object set(@Nullable Object innermost) throws Exception {
            for (Object scope = get(); scope != null; scope = previous.invoke(scope)) {
                ((AutoCloseable) scope).close();
            }
            reopen(innermost);
            return replace.invoke(registry, innermost);
        }

        private void reopen(@Nullable Object scope) throws Exception {
            if (scope != null) {
                reopen(previous.invoke(scope));
                open.invoke(observation.invoke(scope));
            }
        }
    }
}
