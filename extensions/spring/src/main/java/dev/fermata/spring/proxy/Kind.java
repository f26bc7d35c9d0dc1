package dev.fermata.spring.proxy;

import java.lang.reflect.Method;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.IntroductionInterceptor;
import org.springframework.aop.interceptor.AsyncExecutionInterceptor;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.dao.support.PersistenceExceptionTranslationInterceptor;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.util.ClassUtils;
import reactor.core.publisher.Mono;

/** How a link of a proxy's chain can be made to surround a call that suspends. */
enum Kind {
    /** It does nothing to this call. */
    IDLE,
    /** It only replaces exceptions, so it can be shown the call's afterwards. */
    TRANSLATING,
    /** It decorates a {@code Mono}, if the method seems to return one. */
    REACTIVE,
    /** It is the body of a method of an HTTP client that can give a {@code Mono}. */
    EXCHANGE,
    /** It calls the default method of an interface on the proxy. */
    DEFAULT_BODY,
    /** Anything else needs a thread that waits for the call. */
    BLOCKING;

    private static final String SECURITY = "org.springframework.security.";

    /** @throws IllegalStateException if it cannot */
    static Kind of(Object link, Method method, @Nullable Class<?> targetClass) {
        Object advice = behindSecurityWrapper(link);
        String name = advice.getClass().getName();
        if (advice instanceof ExposeInvocationInterceptor
                || advice instanceof SuspendingCallInterceptor
                || (advice instanceof IntroductionInterceptor introduction
                        && !introduction.implementsInterface(method.getDeclaringClass()))) {
            return IDLE;
        } else if (advice instanceof PersistenceExceptionTranslationInterceptor) {
            return TRANSLATING;
        } else if (advice instanceof TransactionAspectSupport transactions) {
            return Transactions.areReactive(transactions, method, targetClass) ? REACTIVE : BLOCKING;
        } else if (advice instanceof AsyncExecutionInterceptor) {
            throw refusal(method, "@Async", "Remove it, and start the method with launch on the CoroutineScope bean.");
        } else if (name.startsWith(SECURITY) && name.contains("FilterAuthorizationReactive")) {
            throw refusal(
                    method,
                    "@PreFilter or @PostFilter",
                    "Reactive security filters only a Flux; filter in the method.");
        } else if (name.startsWith(SECURITY)
                && name.contains("AfterReactive")
                && method.getReturnType() == void.class) {
            throw refusal(
                    method,
                    "@PostAuthorize",
                    "Reactive security checks only a result, and it has none; use @PreAuthorize.");
        } else if (name.endsWith(".QueryExecutorMethodInterceptor") && isReactiveRepository(targetClass)) {
            throw refusal(
                    method,
                    "Spring Data's query",
                    "Let the query method return a Mono or a Flux, and wait for that in a default method or in the caller.");
        } else if (name.startsWith(SECURITY) && name.contains("Reactive")) {
            return REACTIVE;
        } else if (name.endsWith("$HttpServiceMethodInterceptor")) {
            return Exchange.of(advice, method) != null ? EXCHANGE : method.isDefault() ? DEFAULT_BODY : BLOCKING;
        } else if (name.endsWith(".DefaultMethodInvokingMethodInterceptor")) {
            return method.isDefault() ? DEFAULT_BODY : IDLE;
        }
        return BLOCKING;
    }

    private static boolean isReactiveRepository(@Nullable Class<?> targetClass) {
        return targetClass != null
                && ClassUtils.getAllInterfacesForClassAsSet(targetClass).stream()
                        .flatMap(face -> Stream.of(face.getMethods()))
                        .anyMatch(method -> method.getReturnType() == Mono.class);
    }

    /** Spring Security creates its interceptors late, behind one class for the reactive and the blocking ones. */
    static Object behindSecurityWrapper(Object link) {
        String name = link.getClass().getName();
        return name.startsWith(SECURITY)
                        && name.endsWith(".DeferringMethodInterceptor")
                        && new DirectFieldAccessor(link).getPropertyValue("delegate") instanceof Supplier<?> delegate
                ? delegate.get()
                : link;
    }

    static IllegalStateException refusal(Method method, String advice, String cure) {
        return new IllegalStateException(
                advice + " cannot be applied to " + ClassUtils.getQualifiedMethodName(method) + ". " + cure);
    }
}
