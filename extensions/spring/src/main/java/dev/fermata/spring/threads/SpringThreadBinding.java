package dev.fermata.spring.threads;

import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.ThreadBinding;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Keeps a coroutine that plain code starts to that code's transaction or session. The runtime finds it as a service. */
public final class SpringThreadBinding implements ThreadBinding {
    /** For the service loader. */
    public SpringThreadBinding() {}

    @Override
    public CoroutineContext elementsFor(@Nullable WaitingThread waiting) {
        boolean hasTransaction = TransactionSynchronizationManager.isSynchronizationActive();
        if (waiting == null) {
            return hasTransaction
                    ? TransactionGuard.ofThisThread("It was started by mono or flux. Call it from a @Suspend method, or"
                            + " with runBlocking; if it belongs outside, launch it in the CoroutineScope bean.")
                    : CoroutineContext.EMPTY;
        }
        return hasTransaction
                        || !TransactionSynchronizationManager.getResourceMap().isEmpty()
                ? new Home(waiting, hasTransaction, false).elements()
                : CoroutineContext.EMPTY;
    }
}
