package dev.fermata.spring.threads;

import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.InPlace;
import dev.fermata.linkage.ThreadBinding;
import dev.fermata.spring.release.SpringInternals;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Keeps a coroutine's work inside the transaction of the thread on which this was made. On any other thread, what would use
 * that transaction throws. Code that runs as written in that thread's place gets the transaction itself.
 */
public final class TransactionGuard implements ThreadContextElement, ThreadBinding.Movable {
    private static final Key<TransactionGuard> KEY = new Key<>("TransactionGuard");

    /** For a coroutine that is no part of the transaction in which it is started. */
    public static final CoroutineContext NONE = new TransactionGuard(null, null, "");

    /** Null if the transaction's thread is not known. */
    private final @Nullable Thread home;

    /** The keys of the transaction's resources; null if there is no transaction to guard. */
    private volatile @Nullable Set<Object> keys;

    private final String cure;

    private TransactionGuard(@Nullable Thread home, @Nullable Set<Object> keys, String cure) {
        this.home = home;
        this.keys = keys;
        this.cure = cure;
    }

    static TransactionGuard ofThisThread(String cure) {
        if (TransactionState.current(SpringInternals.SYNCHRONIZATIONS) instanceof NoSynchronizations away) {
            return new TransactionGuard(null, away.guard().keys, away.guard().cure);
        }
        boolean isOpen = TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive();
        Set<Object> keys = TransactionSynchronizationManager.getResourceMap().keySet();
        return new TransactionGuard(InPlace.thread(), isOpen ? Set.copyOf(keys) : null, cure);
    }

    void lift() {
        keys = null;
    }

    @Override
    public Registration install(CoroutineContext context) {
        Set<Object> guarded = keys;
        if (guarded == null || InPlace.thread() == home) {
            return () -> {};
        }
        Map<Object, Object> resources = new HashMap<>();
        guarded.forEach(key -> resources.put(key, new NoResource()));
        TransactionState before = new TransactionState(Map.of(
                        SpringInternals.RESOURCES,
                        resources,
                        SpringInternals.SYNCHRONIZATIONS,
                        new NoSynchronizations(),
                        SpringInternals.IS_ACTIVE,
                        true))
                .swapIn();
        return before::swapIn;
    }

    @Override
    public Runnable pack() {
        return InPlace.thread() == home ? TransactionState.NONE.swapIn()::swapIn : () -> {};
    }

    @Override
    public Key<?> key() {
        return KEY;
    }

    private IllegalTransactionStateException refusal() {
        return new IllegalTransactionStateException(
                "This coroutine has left the thread of its JDBC transaction, so its work would be outside that. "
                        + cure);
    }

    /** Spring asks each holder this before it hands one out, whatever its type should be. */
    private final class NoResource extends ResourceHolderSupport {
        @Override
        public boolean isVoid() {
            throw refusal();
        }
    }

    /** A transactional event listener would be added to these, and a new transaction would suspend them. */
    private final class NoSynchronizations extends AbstractSet<Object> {
        TransactionGuard guard() {
            return TransactionGuard.this;
        }

        @Override
        public boolean add(Object synchronization) {
            throw refusal();
        }

        @Override
        public Iterator<Object> iterator() {
            throw refusal();
        }

        @Override
        public int size() {
            throw refusal();
        }
    }
}
