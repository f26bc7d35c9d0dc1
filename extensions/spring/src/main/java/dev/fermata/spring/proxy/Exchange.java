package dev.fermata.spring.proxy;

import static dev.fermata.reactor.Reactive.awaitMono;
import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.MethodParameter;
import org.springframework.util.ConcurrentReferenceHashMap;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.service.invoker.HttpRequestValues;
import reactor.core.publisher.Mono;

/**
 * A method of an {@code @HttpExchange} client on {@code WebClient}. Spring makes a {@code Mono} for it and then blocks on that,
 * and offers no way in between; so this takes the same steps through its private parts, and waits without a thread.
 */
final class Exchange {
    private static final Map<Object, Exchange> KNOWN = new ConcurrentReferenceHashMap<>();

    final Function<HttpRequestValues, Mono<?>> response;
    final boolean givesOptional;
    final @Nullable Duration limit;

    private final Object serviceMethod;
    private final Method method;
    private final MethodParameter[] parameters;
    private final Object initializer;
    private final HttpRequestValues.Processor processor;

    @SuppressWarnings("unchecked") // Without an adapter for the result, the function gives a Mono.
    private Exchange(Object serviceMethod, Method method, Object function) {
        this.serviceMethod = serviceMethod;
        this.method = method;
        this.parameters = (MethodParameter[]) field(serviceMethod, "parameters");
        this.initializer = field(serviceMethod, "requestValuesInitializer");
        this.processor = (HttpRequestValues.Processor) field(serviceMethod, "requestValuesProcessor");
        this.response = (Function<HttpRequestValues, Mono<?>>) field(function, "responseFunction");
        this.givesOptional = (Boolean) field(function, "blockForOptional");
        this.limit = (Duration) new DirectFieldAccessor(function).getPropertyValue("blockTimeout");
    }

    /** Null unless {@code interceptor} would block on a {@code Mono} for {@code method}. */
    static @Nullable Exchange of(Object interceptor, Method method) {
        Object serviceMethod = ((Map<?, ?>) field(interceptor, "httpServiceMethods")).get(method);
        if (serviceMethod == null) {
            return null;
        }
        return KNOWN.computeIfAbsent(serviceMethod, unused -> {
            Object function = field(serviceMethod, "responseFunction");
            return function.getClass().getSimpleName().equals("ReactorExchangeResponseFunction")
                            && new DirectFieldAccessor(function).getPropertyValue("returnTypeAdapter") == null
                    ? new Exchange(serviceMethod, method, function)
                    : null;
        });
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
        HttpRequestValues.Builder values = (HttpRequestValues.Builder) requireNonNull(
                ReflectionUtils.invokeMethod(member(initializer, "initializeRequestValuesBuilder"), initializer));
        ReflectionUtils.invokeMethod(
                member(serviceMethod, "applyArguments", HttpRequestValues.Builder.class, Object[].class),
                serviceMethod,
                values,
                arguments);
        processor.process(method, parameters, arguments, values);
        return values.build();
    }

    private static Object field(Object owner, String name) {
        Field field = requireNonNull(ReflectionUtils.findField(owner.getClass(), name), name);
        ReflectionUtils.makeAccessible(field);
        return requireNonNull(ReflectionUtils.getField(field, owner), name);
    }

    private static Method member(Object owner, String name, Class<?>... types) {
        Method method = requireNonNull(ReflectionUtils.findMethod(owner.getClass(), name, types), name);
        ReflectionUtils.makeAccessible(method);
        return method;
    }
}
