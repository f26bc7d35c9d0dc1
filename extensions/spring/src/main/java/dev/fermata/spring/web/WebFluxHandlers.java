package dev.fermata.spring.web;

import static dev.fermata.reactor.Reactive.awaitMono;
import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import dev.fermata.linkage.Twins;
import dev.fermata.spring.release.SpringInternals;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.util.ClassUtils;
import org.springframework.validation.annotation.Validated;
import org.springframework.validation.method.MethodValidator;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.annotation.HandlerMethodValidator;
import org.springframework.web.reactive.DispatchExceptionHandler;
import org.springframework.web.reactive.HandlerAdapter;
import org.springframework.web.reactive.HandlerResult;
import org.springframework.web.reactive.result.method.HandlerMethodArgumentResolver;
import org.springframework.web.reactive.result.method.InvocableHandlerMethod;
import org.springframework.web.reactive.result.method.annotation.ModelAttributeMethodArgumentResolver;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.reactive.result.method.annotation.RequestParamMethodArgumentResolver;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Runs the suspending handlers of WebFlux. Spring's adapter has no hook around its reflective call, so it is given a method
 * that does nothing, in the controller's name. That yields the model, the resolvers and the exception handlers, with which this
 * makes the real call. The value then goes on as a plain handler's would.
 */
public final class WebFluxHandlers implements HandlerAdapter, DispatchExceptionHandler, Ordered {
    private final RequestMappingHandlerAdapter springs;
    private final Map<MethodParameter, HandlerMethodArgumentResolver> resolvers = new ConcurrentHashMap<>();
    private final @Nullable MethodValidator validator;

    /**
     * For the auto-configuration.
     *
     * @param springs the adapter of the plain handlers
     */
    public WebFluxHandlers(RequestMappingHandlerAdapter springs) {
        this.springs = springs;
        ReactiveAdapterRegistry types = ReactiveAdapterRegistry.getSharedInstance();
        this.validator =
                ClassUtils.isPresent("jakarta.validation.Validator", getClass().getClassLoader())
                        ? HandlerMethodValidator.from(
                                springs.getWebBindingInitializer(),
                                null,
                                new ModelAttributeMethodArgumentResolver(types, false)::supportsParameter,
                                new RequestParamMethodArgumentResolver(null, types, true)::supportsParameter)
                        : null;
    }

    @Override
    public boolean supports(Object handler) {
        return handler instanceof HandlerMethod method && Twins.suspends(method.getMethod());
    }

    @Override
    public Mono<HandlerResult> handle(ServerWebExchange exchange, Object handler) {
        Handler real = new Handler((HandlerMethod) handler);
        return springs.handle(exchange, new Idle(real)).flatMap(prepared -> {
            if (!(prepared.getHandler() instanceof InvocableHandlerMethod idle)
                    || !idle.getMethod().equals(Idle.NOTHING)) {
                return Mono.just(prepared); // A @ModelAttribute method failed, and this is the answer to that.
            }
            DispatchExceptionHandler failures = (failed, failure) -> handle(exchange, failure, handler, prepared);
            return Adapters.<HandlerResult>monoOf(WebFluxHandlersCoroutines.call(this, exchange, real, idle, prepared))
                    .doOnNext(result -> result.setExceptionHandler(failures))
                    .onErrorResume(failure -> failures.handleError(exchange, failure));
        });
    }

    /** The exception handler in {@code prepared} would show an {@code @ExceptionHandler} the idle method. */
    @SuppressWarnings("unchecked")
    private Mono<HandlerResult> handle(
            ServerWebExchange exchange, Throwable failure, Object handler, HandlerResult prepared) {
        return (Mono<HandlerResult>) requireNonNull(SpringInternals.HANDLE_EXCEPTION.call(
                springs, exchange, failure, handler, prepared.getBindingContext()));
    }

    /** Null if the handler has written the response itself. */
    @Suspend
    @Nullable
    HandlerResult call(ServerWebExchange exchange, Handler real, InvocableHandlerMethod idle, HandlerResult prepared)
            throws Throwable {
        MethodParameter[] parameters = real.getMethodParameters();
        @Nullable Object[] arguments = new Object[parameters.length];
        boolean mayWrite = false;
        for (int i = 0; i < parameters.length; i++) {
            Object argument = awaitMono(resolverOf(parameters[i], idle)
                    .resolveArgument(parameters[i], prepared.getBindingContext(), exchange));
            arguments[i] = argument;
            mayWrite |= argument instanceof ServerHttpResponse || argument instanceof ServerWebExchange;
        }
        validate(exchange, real, arguments);
        Object value = new Invocation(real.getBean(), real.method(), arguments).get();
        HttpStatusCode status = real.status();
        if (status != null) {
            exchange.getResponse().setStatusCode(status);
        }
        return value == null && (mayWrite || status != null || exchange.isNotModified())
                ? null
                : new HandlerResult(real, value, real.getReturnType(), prepared.getBindingContext());
    }

    HandlerMethodArgumentResolver resolverOf(MethodParameter parameter, InvocableHandlerMethod idle) {
        parameter.initParameterNameDiscovery(idle.getParameterNameDiscoverer());
        return resolvers.computeIfAbsent(
                parameter,
                unused -> idle.getResolvers().stream()
                        .filter(resolver -> resolver.supportsParameter(parameter))
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("Nothing can resolve " + parameter)));
    }

    void validate(ServerWebExchange exchange, Handler real, @Nullable Object[] arguments) {
        if (validator != null && real.shouldValidateArguments()) {
            LocaleContextHolder.setLocaleContext(exchange.getLocaleContext());
            try {
                validator.applyArgumentValidation(
                        real.getBean(), real.method(), real.getMethodParameters(), arguments, real.groups());
            } finally {
                LocaleContextHolder.resetLocaleContext();
            }
        }
    }

    @Override
    public Mono<HandlerResult> handleError(ServerWebExchange exchange, Throwable failure) {
        return springs.handleError(exchange, failure);
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    /** Shows what a {@code HandlerMethod} tells only its subclasses. */
    static final class Handler extends HandlerMethod {
        Handler(HandlerMethod original) {
            super(original);
        }

        Method method() {
            return getBridgedMethod();
        }

        /** With {@code @Validated} on its class, a proxy validates instead. */
        Class<?>[] groups() {
            Validated validated = getMethodAnnotation(Validated.class);
            return validated == null ? new Class<?>[0] : validated.value();
        }

        @Nullable
        HttpStatusCode status() {
            return getResponseStatus();
        }
    }

    /** Spring calls the method that it was constructed with, and asks the getters which controller that is. */
    private static final class Idle extends HandlerMethod {
        static final Method NOTHING = ClassUtils.getMethod(Mono.class, "empty");
        private static final HandlerMethod TEMPLATE = new HandlerMethod(new Object(), NOTHING);

        private final HandlerMethod real;

        Idle(HandlerMethod real) {
            super(TEMPLATE);
            this.real = real;
        }

        @Override
        public Object getBean() {
            return real.getBean();
        }

        @Override
        public Class<?> getBeanType() {
            return real.getBeanType();
        }

        @Override
        public boolean shouldValidateArguments() {
            return real.shouldValidateArguments();
        }
    }
}
