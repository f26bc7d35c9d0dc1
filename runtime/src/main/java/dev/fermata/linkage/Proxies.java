package dev.fermata.linkage;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the {@link ProxyHandler} for a class. */
final class Proxies {
    private static final List<ProxyHandler> HANDLERS = Services.load(ProxyHandler.class);

    /** A constant, so that without a handler the JIT drops the question. */
    static final boolean ARE_POSSIBLE = !HANDLERS.isEmpty();

    private static final ClassValue<Optional<ProxyHandler>> CLAIMS = new ClassValue<>() {
        @Override
        protected Optional<ProxyHandler> computeValue(Class<?> type) {
            return HANDLERS.stream().filter(handler -> handler.claims(type)).findFirst();
        }
    };

    private Proxies() {}

    static @Nullable ProxyHandler of(Class<?> type) {
        return ARE_POSSIBLE ? CLAIMS.get(type).orElse(null) : null;
    }
}
