package dev.fermata.spring.proxy;

import static dev.fermata.reactor.Reactive.awaitMono;
import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import dev.fermata.spring.release.SpringInternals;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.web.service.invoker.HttpRequestValues;
import reactor.core.publisher.Mono;

/**
 * A method of an {@code @HttpExchange} client on {@code WebClient}. Spring makes a {@code Mono} for it and then blocks on that,
 * and offers no way in between; so this takes the same steps through its private parts, and waits without a thread.
 */
final class Exchange {
    final Function<HttpRequestValues, Mono<?>> response;
    final boolean givesOptional;
    final @Nullable Duration limit;

    private final Object serviceMethod;
    private final Method method;

    @SuppressWarnings("unchecked") // Without an adapter for the result, the function gives a Mono.
    private Exchange(Object serviceMethod, Method method, Object function) {
        this.serviceMethod = serviceMethod;
        this.method = method;
        this.response = (Function<HttpRequestValues, Mono<?>>) SpringInternals.SEND.read(function);
        this.givesOptional = (Boolean) SpringInternals.GIVES_OPTIONAL.read(function);
        this.limit = (Duration) SpringInternals.TIME_LIMIT.readOrNull(function);
    }

    private static @Nullable Object serviceMethod(Object interceptor, Method method) {
        return ((Map<?, ?>) SpringInternals.CLIENT_METHODS.read(interceptor)).get(method);
    }

    /** False for a default method that makes no request of its own. */
    static boolean isSent(Object interceptor, Method method) {
        return serviceMethod(interceptor, method) != null || !method.isDefault();
    }

    /** Whether {@code method} makes a request through a client that can give only its whole answer. */
    static boolean blocks(Object interceptor, Method method) {
        Object serviceMethod = serviceMethod(interceptor, method);
        return serviceMethod != null
                && !SpringInternals.REACTIVE_RESPONSE.includes(
                        SpringInternals.RESPONSE.read(serviceMethod).getClass());
    }

    /** Null unless {@code interceptor} would block on a {@code Mono} for {@code method}. */
    static @Nullable Exchange of(Object interceptor, Method method) {
        Object serviceMethod = serviceMethod(interceptor, method);
        if (serviceMethod == null || blocks(interceptor, method)) {
            return null;
        }
        Object function = SpringInternals.RESPONSE.read(serviceMethod);
        return SpringInternals.RESULT_ADAPTER.readOrNull(function) == null
                ? new Exchange(serviceMethod, method, function)
                : null;
    }

    @Suspend
    @Nullable
    Object send(@Nullable Object[] arguments) {
        Mono<?> answer = response.apply(request(arguments));
        if (limit != null) {
            answer = answer.timeout(limit);
        }
        Object body = awaitMono(answer);
        return givesOptional ? Optional.ofNullable(body) : body;
    }

    HttpRequestValues request(@Nullable Object[] arguments) {
        HttpRequestValues.Builder values = (HttpRequestValues.Builder)
                requireNonNull(SpringInternals.NEW_REQUEST.call(SpringInternals.INITIALIZER.read(serviceMethod)));
        SpringInternals.APPLY_ARGUMENTS.call(serviceMethod, values, arguments);
        if (SpringInternals.PROCESSOR.isPresent()) {
            Object parameters = SpringInternals.PARAMETERS.read(serviceMethod);
            SpringInternals.PROCESS.call(
                    SpringInternals.PROCESSOR.read(serviceMethod), method, parameters, arguments, values);
        }
        return values.build();
    }
}
