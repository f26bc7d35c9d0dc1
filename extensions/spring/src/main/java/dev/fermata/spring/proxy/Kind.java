package dev.fermata.spring.proxy;

import dev.fermata.Block;
import dev.fermata.flow.Flow;
import dev.fermata.spring.release.SpringInternals;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.aop.IntroductionInterceptor;
import org.springframework.aop.interceptor.AsyncExecutionInterceptor;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.aop.support.DelegatePerTargetObjectIntroductionInterceptor;
import org.springframework.aop.support.DelegatingIntroductionInterceptor;
import org.springframework.core.ReactiveAdapterRegistry;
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
    /** It decorates the stream or the {@code Mono} that the method does return, and puts off the call until that is read. */
    DEFERRING,
    /** It is the body of a method of an HTTP client that can give a {@code Mono}. */
    EXCHANGE,
    /** It is the body of a method of any other HTTP client. */
    BLOCKING_CLIENT,
    /** It calls the default method of an interface on the proxy. */
    DEFAULT_BODY,
    /** It blocks as the next does, and repeats a call that fails. */
    RETRYING,
    /** Anything else needs a thread that waits for the call. */
    BLOCKING;

    static final String UNSTARTED = "It returns work that has not started. Put the annotation on the @Suspend or"
            + " @Generator method that does the work, and call that on the proxy.";

    /** Whether such links need a thread for the whole call. */
    boolean holdsThread() {
        return this == BLOCKING_CLIENT || this == RETRYING || this == BLOCKING;
    }

    /** Whether the rest of the call runs as another coroutine. */
    boolean surrounds() {
        return this == REACTIVE || this == DEFERRING || this == RETRYING || this == BLOCKING;
    }

    /** @throws IllegalStateException if it cannot */
    static Kind of(Object link, Method method, @Nullable Class<?> targetClass) {
        Object advice = behindSecurityWrapper(link);
        Class<?> type = advice.getClass();
        if (advice instanceof ExposeInvocationInterceptor
                || advice instanceof SuspendingCallInterceptor
                || isIntroductionOfOthers(advice, method)) {
            return IDLE;
        } else if (advice instanceof PersistenceExceptionTranslationInterceptor) {
            return TRANSLATING;
        } else if (advice instanceof TransactionAspectSupport transactions) {
            return ofTransaction(transactions, method, targetClass);
        } else if (advice instanceof AsyncExecutionInterceptor) {
            throw refusal(method, "@Async", "Remove it, and start the method with launch on the CoroutineScope bean.");
        } else if (isReactiveSecurity(type)) {
            return ofReactiveSecurity(type, method);
        } else if (SpringInternals.QUERIES.includes(type) && isReactiveRepository(targetClass)) {
            throw refusal(
                    method,
                    "Spring Data's query",
                    "Let the query method return a Mono or a Flux, and wait for that in a default method or in the caller.");
        } else if (SpringInternals.CLIENT.includes(type)) {
            return Exchange.of(advice, method) != null
                    ? EXCHANGE
                    : Exchange.isSent(advice, method) ? BLOCKING_CLIENT : DEFAULT_BODY;
        } else if (SpringInternals.DEFAULT_METHODS.includes(type)) {
            return method.isDefault() ? DEFAULT_BODY : IDLE;
        } else if (SpringInternals.RETRY.includes(type) || SpringInternals.OLD_RETRY.includes(type)) {
            return RETRYING;
        }
        return BLOCKING;
    }

    /** Any other introduction may advise the target's methods too. */
    private static boolean isIntroductionOfOthers(Object advice, Method method) {
        return (advice.getClass() == DelegatingIntroductionInterceptor.class
                        || advice.getClass() == DelegatePerTargetObjectIntroductionInterceptor.class)
                && !((IntroductionInterceptor) advice).implementsInterface(method.getDeclaringClass());
    }

    private static Kind ofTransaction(TransactionAspectSupport advice, Method method, @Nullable Class<?> targetClass) {
        Class<?> result = method.getReturnType();
        if (Transactions.attributeOf(advice, method, targetClass) == null) {
            return IDLE;
        } else if (Transactions.areReactive(advice, method, targetClass)) {
            return ReactiveAdapterRegistry.getSharedInstance().getAdapter(result) == null ? REACTIVE : DEFERRING;
        } else if (result == Block.class || result == Flow.class || Publisher.class.isAssignableFrom(result)) {
            throw refusal(method, advice.getClass().getSimpleName(), UNSTARTED);
        }
        return BLOCKING;
    }

    private static boolean isReactiveSecurity(Class<?> type) {
        return Stream.of(
                        SpringInternals.REACTIVE_PRE_AUTHORIZE,
                        SpringInternals.REACTIVE_POST_AUTHORIZE,
                        SpringInternals.REACTIVE_PRE_FILTER,
                        SpringInternals.REACTIVE_POST_FILTER,
                        SpringInternals.OLD_REACTIVE_SECURITY)
                .anyMatch(known -> known.includes(type));
    }

    private static Kind ofReactiveSecurity(Class<?> type, Method method) {
        if (Publisher.class.isAssignableFrom(method.getReturnType())) {
            return DEFERRING;
        } else if (SpringInternals.REACTIVE_PRE_FILTER.includes(type)
                || SpringInternals.REACTIVE_POST_FILTER.includes(type)) {
            throw refusal(
                    method,
                    "@PreFilter or @PostFilter",
                    "Reactive security filters only a Flux; filter in the method.");
        } else if (SpringInternals.REACTIVE_POST_AUTHORIZE.includes(type) && method.getReturnType() == void.class) {
            throw refusal(
                    method,
                    "@PostAuthorize",
                    "Reactive security checks only a result, and it has none; use @PreAuthorize.");
        }
        return REACTIVE;
    }

    private static boolean isReactiveRepository(@Nullable Class<?> targetClass) {
        return targetClass != null
                && ClassUtils.getAllInterfacesForClassAsSet(targetClass).stream()
                        .flatMap(face -> Stream.of(face.getMethods()))
                        .anyMatch(method -> method.getReturnType() == Mono.class);
    }

    /** Spring Security creates its interceptors late, behind one class for the reactive and the blocking ones. */
    static Object behindSecurityWrapper(Object link) {
        return SpringInternals.DEFERRING.includes(link.getClass())
                ? ((Supplier<?>) SpringInternals.DEFERRED.read(link)).get()
                : link;
    }

    static IllegalStateException refusal(Method method, String advice, String cure) {
        return new IllegalStateException(
                advice + " cannot be applied to " + ClassUtils.getQualifiedMethodName(method) + ". " + cure);
    }
}
