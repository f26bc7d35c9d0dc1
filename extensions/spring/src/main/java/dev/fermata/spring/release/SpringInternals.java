package dev.fermata.spring.release;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootVersion;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Every name of Spring's that the compiler cannot check: what is private, and the advice of libraries that may be absent. All
 * are resolved together, so that a release which lacks one is refused before it serves a request.
 */
public enum SpringInternals {
    RESOURCES(Library.TRANSACTIONS, "transaction.support.TransactionSynchronizationManager#resources"),
    SYNCHRONIZATIONS(Library.TRANSACTIONS, "transaction.support.TransactionSynchronizationManager#synchronizations"),
    IS_ACTIVE(Library.TRANSACTIONS, "transaction.support.TransactionSynchronizationManager#actualTransactionActive"),
    NAME(Library.TRANSACTIONS, "transaction.support.TransactionSynchronizationManager#currentTransactionName"),
    IS_READ_ONLY(
            Library.TRANSACTIONS, "transaction.support.TransactionSynchronizationManager#currentTransactionReadOnly"),
    ISOLATION(
            Library.TRANSACTIONS,
            "transaction.support.TransactionSynchronizationManager#currentTransactionIsolationLevel"),
    STATUS(Library.TRANSACTIONS, "transaction.interceptor.TransactionAspectSupport#transactionInfoHolder"),
    DETERMINE_MANAGER(
            Library.TRANSACTIONS, "transaction.interceptor.TransactionAspectSupport#determineTransactionManager/2"),

    CLIENT(Library.WEB, "web.service.invoker.HttpServiceProxyFactory$HttpServiceMethodInterceptor"),
    CLIENT_METHODS(
            Library.WEB, "web.service.invoker.HttpServiceProxyFactory$HttpServiceMethodInterceptor#httpServiceMethods"),
    CLIENT_METHOD(Library.WEB, "web.service.invoker.HttpServiceMethod"),
    PARAMETERS(Library.WEB, "web.service.invoker.HttpServiceMethod#parameters"),
    INITIALIZER(Library.WEB, "web.service.invoker.HttpServiceMethod#requestValuesInitializer"),
    RESPONSE(Library.WEB, "web.service.invoker.HttpServiceMethod#responseFunction"),
    APPLY_ARGUMENTS(Library.WEB, "web.service.invoker.HttpServiceMethod#applyArguments/2"),
    NEW_REQUEST(
            Library.WEB,
            "web.service.invoker.HttpServiceMethod$HttpRequestValuesInitializer#initializeRequestValuesBuilder/0"),
    REACTIVE_RESPONSE(Library.WEB, "web.service.invoker.HttpServiceMethod$ReactorExchangeResponseFunction"),
    SEND(Library.WEB, "web.service.invoker.HttpServiceMethod$ReactorExchangeResponseFunction#responseFunction"),
    RESULT_ADAPTER(
            Library.WEB, "web.service.invoker.HttpServiceMethod$ReactorExchangeResponseFunction#returnTypeAdapter"),
    GIVES_OPTIONAL(
            Library.WEB, "web.service.invoker.HttpServiceMethod$ReactorExchangeResponseFunction#blockForOptional"),
    TIME_LIMIT(Library.WEB, "web.service.invoker.HttpServiceMethod$ReactorExchangeResponseFunction#blockTimeout"),
    PROCESSOR(Library.WEB_7, "web.service.invoker.HttpServiceMethod#requestValuesProcessor"),
    PROCESS(Library.WEB_7, "web.service.invoker.HttpRequestValues$Processor#process/4"),

    DESTRUCTION_CALLBACKS(Library.MVC, "web.context.request.AbstractRequestAttributes#requestDestructionCallbacks"),
    CALLABLE_INTERCEPTORS(Library.MVC, "web.context.request.async.WebAsyncManager#callableInterceptors"),

    HANDLE_EXCEPTION(
            Library.WEBFLUX, "web.reactive.result.method.annotation.RequestMappingHandlerAdapter#handleException/4"),
    FLAT_MAP(Library.WEBFLUX, "/reactor.core.publisher.MonoFlatMap"),
    FLAT_MAPPER(Library.WEBFLUX, "/reactor.core.publisher.MonoFlatMap#mapper"),

    /** It has the security context carried. */
    SECURITY_ACCESSOR(Library.SECURITY, "security.core.context.SecurityContextHolderThreadLocalAccessor"),
    REACTIVE_PRE_AUTHORIZE(
            Library.SECURITY, "security.authorization.method.AuthorizationManagerBeforeReactiveMethodInterceptor"),
    REACTIVE_POST_AUTHORIZE(
            Library.SECURITY, "security.authorization.method.AuthorizationManagerAfterReactiveMethodInterceptor"),
    REACTIVE_PRE_FILTER(
            Library.SECURITY, "security.authorization.method.PreFilterAuthorizationReactiveMethodInterceptor"),
    REACTIVE_POST_FILTER(
            Library.SECURITY, "security.authorization.method.PostFilterAuthorizationReactiveMethodInterceptor"),
    OLD_REACTIVE_SECURITY(Library.OLD_SECURITY, "security.access.prepost.PrePostAdviceReactiveMethodInterceptor"),
    DEFERRING(Library.SECURITY_CONFIG, "security.config.annotation.method.configuration.DeferringMethodInterceptor"),
    DEFERRED(
            Library.SECURITY_CONFIG,
            "security.config.annotation.method.configuration.DeferringMethodInterceptor#delegate"),
    CALLABLE_SECURITY(
            Library.SECURITY_WEB, "security.web.context.request.async.SecurityContextCallableProcessingInterceptor"),

    QUERIES(Library.DATA, "data.repository.core.support.QueryExecutorMethodInterceptor"),
    DEFAULT_METHODS(Library.DATA, "data.projection.DefaultMethodInvokingMethodInterceptor"),

    RETRY(Library.RESILIENCE, "resilience.retry.AbstractRetryInterceptor"),
    OLD_RETRY(Library.OLD_RETRY, "retry.annotation.AnnotationAwareRetryOperationsInterceptor");

    private static final String SPRING = "org.springframework.";

    /** Each is known by a public type that its users name. */
    private enum Library {
        TRANSACTIONS("transaction.annotation.Transactional"),
        WEB("web.service.annotation.HttpExchange"),
        WEB_7("web.service.registry.ImportHttpServices"),
        MVC("web.servlet.HandlerAdapter"),
        WEBFLUX("web.reactive.HandlerAdapter"),
        SECURITY("security.core.Authentication"),
        OLD_SECURITY("security.access.prepost.PreInvocationAuthorizationAdvice"),
        SECURITY_CONFIG("security.config.Customizer"),
        SECURITY_WEB("security.web.access.WebInvocationPrivilegeEvaluator"),
        DATA("data.repository.Repository"),
        RESILIENCE("resilience.annotation.Retryable"),
        OLD_RETRY("retry.annotation.Retryable");

        private final String sign;

        Library(String sign) {
            this.sign = SPRING + sign;
        }
    }

    private static volatile @Nullable Map<SpringInternals, Object> resolved;

    private final Library library;

    /** A class, {@code class#field} or {@code class#method/parameters}. */
    private final String path;

    SpringInternals(Library library, String path) {
        this.library = library;
        this.path = path.startsWith("/") ? path.substring(1) : SPRING + path;
    }

    /**
     * Resolves all, unless that has been done.
     *
     * @throws IllegalStateException if this release of Spring lacks one
     */
    public static void requireAll() {
        all();
    }

    private static Map<SpringInternals, Object> all() {
        Map<SpringInternals, Object> known = resolved;
        if (known == null) {
            known = resolveIn(SpringInternals.class.getClassLoader());
            resolved = known;
        }
        return known;
    }

    static Map<SpringInternals, Object> resolveIn(ClassLoader loader) {
        Map<SpringInternals, Object> found = new EnumMap<>(SpringInternals.class);
        List<String> missing = new ArrayList<>();
        for (SpringInternals name : values()) {
            if (loader.getResource(ClassUtils.convertClassNameToResourcePath(name.library.sign) + ".class") != null) {
                try {
                    found.put(name, name.resolve(loader));
                } catch (ReflectiveOperationException e) {
                    missing.add(name.path);
                } catch (NoClassDefFoundError unusable) {
                    // It needs a library that the application lacks, as servlet security does in WebFlux.
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new IllegalStateException(
                    "fermata-spring supports Spring Boot 3.5 to 4.2, with the versions that those"
                            + " manage. This application has Spring Boot " + SpringBootVersion.getVersion()
                            + ", and lacks "
                            + String.join(", ", missing) + ".");
        }
        return found;
    }

    private Object resolve(ClassLoader loader) throws ReflectiveOperationException {
        String[] parts = path.split("[#/]", -1);
        Class<?> type = Class.forName(parts[0], false, loader);
        if (parts.length == 1) {
            return type;
        } else if (parts.length == 2) {
            Field field = type.getDeclaredField(parts[1]);
            field.setAccessible(true);
            return field;
        }
        Method method = Arrays.stream(type.getDeclaredMethods())
                .filter(each ->
                        each.getName().equals(parts[1]) && each.getParameterCount() == Integer.parseInt(parts[2]))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(path));
        method.setAccessible(true);
        return method;
    }

    /**
     * Whether the application has this name's library.
     *
     * @return true if the name can be used
     */
    public boolean isPresent() {
        return all().containsKey(this);
    }

    /**
     * For a class.
     *
     * @param type any class
     * @return whether that is this one, or extends it
     */
    public boolean includes(Class<?> type) {
        return all().get(this) instanceof Class<?> own && own.isAssignableFrom(type);
    }

    /**
     * For a field.
     *
     * @param owner null if the field is static
     * @return its value
     */
    public @Nullable Object readOrNull(@Nullable Object owner) {
        return ReflectionUtils.getField((Field) requireNonNull(all().get(this)), owner);
    }

    /**
     * For a field that always has a value.
     *
     * @param owner null if the field is static
     * @return that value
     */
    public Object read(@Nullable Object owner) {
        return requireNonNull(readOrNull(owner), path);
    }

    /**
     * For a method.
     *
     * @param owner the receiver
     * @param arguments the arguments
     * @return its result
     */
    public @Nullable Object call(Object owner, @Nullable Object... arguments) {
        return ReflectionUtils.invokeMethod((Method) requireNonNull(all().get(this)), owner, arguments);
    }
}
