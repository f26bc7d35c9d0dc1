package dev.fermata.linkage;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the {@link ProxyHandler} for a class. */
final class Proxies {
    private static final List<ProxyHandler> HANDLERS = load();

    /** A constant, so that without a handler the JIT drops the question. */
    static final boolean ARE_POSSIBLE = !HANDLERS.isEmpty();

    private static final ClassValue<Optional<ProxyHandler>> CLAIMS = new ClassValue<>() {
        @Override
        protected Optional<ProxyHandler> computeValue(Class<?> type) {
            return HANDLERS.stream().filter(handler -> handler.claims(type)).findFirst();
        }
    };

    private Proxies() {}

    /** Looking for the file first spares other programs the start-up of the service loader. */
    private static List<ProxyHandler> load() {
        ClassLoader loader = ProxyHandler.class.getClassLoader();
        List<ProxyHandler> found = new ArrayList<>();
        if (loader != null && loader.getResource("META-INF/services/" + ProxyHandler.class.getName()) != null) {
            ServiceLoader.load(ProxyHandler.class, loader).forEach(found::add);
        }
        return List.copyOf(found);
    }

    static @Nullable ProxyHandler of(Class<?> type) {
        return ARE_POSSIBLE ? CLAIMS.get(type).orElse(null) : null;
    }
}
