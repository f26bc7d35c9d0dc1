package dev.fermata.spring.proxy;

import static java.util.Objects.requireNonNull;

import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttributeSource;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ReflectionUtils;

/** What this package must know of Spring's transactions. */
final class Transactions {
    private Transactions() {}

    /** Only the interceptor knows which manager a method gets, and it tells only its subclasses. */
    static boolean areReactive(TransactionAspectSupport advice, Method method, @Nullable Class<?> targetClass) {
        TransactionAttributeSource source = advice.getTransactionAttributeSource();
        Method determine = requireNonNull(ReflectionUtils.findMethod(
                TransactionAspectSupport.class,
                "determineTransactionManager",
                TransactionAttribute.class,
                Class.class));
        ReflectionUtils.makeAccessible(determine);
        TransactionAttribute attribute = source == null ? null : source.getTransactionAttribute(method, targetClass);
        return ReflectionUtils.invokeMethod(determine, advice, attribute, targetClass)
                instanceof ReactiveTransactionManager;
    }

    /** Whether this thread is in a transactional method. */
    static boolean isOpenHere() {
        return TransactionSynchronizationManager.isSynchronizationActive();
    }

    /** The connections and sessions that are bound to this thread. */
    static Map<Object, Object> resources() {
        return Map.copyOf(TransactionSynchronizationManager.getResourceMap());
    }

    /** Has the transaction of the innermost advice roll back, whatever its rules say. */
    static void abandon() {
        TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
    }

    /** Whether the innermost advice has set a savepoint, a rollback to which would undo others' work too. */
    static boolean isNested() {
        return TransactionAspectSupport.currentTransactionStatus().hasSavepoint();
    }

    /** On any other thread than the transaction's, binds in place of each of its resources one that cannot be used. */
    static final class Guard implements ThreadContextElement {
        private static final Key<Guard> KEY = new Key<>("TransactionGuard");

        private final Thread home = Thread.currentThread();
        private volatile Map<Object, Object> resources =
                TransactionSynchronizationManager.isActualTransactionActive() ? resources() : Map.of();

        void lift() {
            resources = Map.of();
        }

        @Override
        public Registration install(CoroutineContext context) {
            if (Thread.currentThread() == home) {
                return () -> {};
            }
            List<Object> bound = new ArrayList<>();
            resources.forEach((key, resource) -> {
                if (!TransactionSynchronizationManager.hasResource(key)) {
                    boolean isConnection = resource.getClass().getSimpleName().equals("ConnectionHolder");
                    TransactionSynchronizationManager.bindResource(
                            key, isConnection ? Jdbc.unusable() : new TheTransactionIsOnAnotherThread());
                    bound.add(key);
                }
            });
            return () -> bound.forEach(TransactionSynchronizationManager::unbindResourceIfPossible);
        }

        @Override
        public Key<?> key() {
            return KEY;
        }
    }

    /** Whoever looks for a session gets a {@code ClassCastException} with this name in it. */
    private static final class TheTransactionIsOnAnotherThread {}

    /** Loaded only where spring-jdbc is. */
    private static final class Jdbc {
        static Object unusable() {
            return new ConnectionHolder(() -> {
                throw new IllegalStateException(
                        "This coroutine has left the thread of its JDBC transaction, so its work would"
                                + " be outside that. In a @Transactional method, use no dispatcher but Dispatchers.BLOCKING.");
            });
        }
    }
}
