package dev.fermata.spring.proxy;

import static java.util.Objects.requireNonNull;

import dev.fermata.spring.release.SpringInternals;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import reactor.util.context.Context;

/** What this package must know of Spring's transactions. */
final class Transactions {
    private Transactions() {}

    /** Null if the method has no transaction. A repository's proxy shows its advice every method. */
    static @Nullable TransactionAttribute attributeOf(
            TransactionAspectSupport advice, Method method, @Nullable Class<?> targetClass) {
        TransactionAttributeSource source = advice.getTransactionAttributeSource();
        return source == null ? null : source.getTransactionAttribute(method, targetClass);
    }

    static boolean areReactive(TransactionAspectSupport advice, Method method, @Nullable Class<?> targetClass) {
        return managerOf(advice, method, targetClass) instanceof ReactiveTransactionManager;
    }

    /** Only the interceptor knows which manager a method gets, and it tells only its subclasses. */
    private static @Nullable TransactionManager managerOf(
            TransactionAspectSupport advice, Method method, @Nullable Class<?> targetClass) {
        return (TransactionManager)
                SpringInternals.DETERMINE_MANAGER.call(advice, attributeOf(advice, method, targetClass), targetClass);
    }

    /** Advice that gives {@code standIn} the transaction of {@code method}, whose annotation it may not find from there. */
    static Object applyingTo(
            Method standIn, TransactionAspectSupport advice, Method method, @Nullable Class<?> targetClass) {
        TransactionAttribute attribute = attributeOf(advice, method, targetClass);
        return Objects.equals(attribute, attributeOf(advice, standIn, targetClass))
                ? advice
                : new TransactionInterceptor(
                        requireNonNull(managerOf(advice, method, targetClass)), (shown, type) -> attribute);
    }

    /**
     * {@code context} without its reactive transaction. Spring would suspend that in place, and so for the caller's other children
     * too. With the resources of a second manager, which must stay, there is no other way.
     */
    static Context leftOut(Context context) {
        if (!context.hasKey(TransactionContext.class)
                || context.get(TransactionContext.class).getResources().size() > 1) {
            return context;
        }
        return context.stream()
                .map(Map.Entry::getKey)
                .filter(key ->
                        key instanceof Class<?> type && type.getPackage() == TransactionContext.class.getPackage())
                .reduce(context, Context::delete, (one, other) -> other);
    }

    /** Whether this thread is in a transactional method. */
    static boolean isOpenHere() {
        return TransactionSynchronizationManager.isSynchronizationActive();
    }

    /** Has the transaction of the innermost advice roll back, whatever its rules say. */
    static void abandon() {
        TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
    }

    /** Whether the innermost advice has set a savepoint, a rollback to which would undo others' work too. */
    static boolean isNested() {
        return TransactionAspectSupport.currentTransactionStatus().hasSavepoint();
    }
}
