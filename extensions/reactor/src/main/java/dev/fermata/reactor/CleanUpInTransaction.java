package dev.fermata.reactor;

import dev.fermata.Job;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionSynchronization;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/**
 * Holds back the end of one of Spring's reactive transactions until its cancelled coroutines have cleaned up. Reactor's
 * cancellation waits for nothing, so their last writes would come after the rollback, and stay. Loaded only where Spring is.
 */
final class CleanUpInTransaction implements TransactionSynchronization {
    private final Set<Job> running = ConcurrentHashMap.newKeySet();

    private CleanUpInTransaction() {}

    /** Null unless the subscriber is in a transaction. */
    static @Nullable CleanUpInTransaction of(ContextView subscribers) {
        if (!subscribers.hasKey(TransactionContext.class)) {
            return null;
        }
        TransactionContext transaction = subscribers.get(TransactionContext.class);
        synchronized (transaction) {
            Set<TransactionSynchronization> registered = transaction.getSynchronizations();
            if (registered == null) {
                return null;
            }
            for (Object earlier : registered.toArray()) {
                if (earlier instanceof CleanUpInTransaction own) {
                    return own;
                }
            }
            CleanUpInTransaction own = new CleanUpInTransaction();
            registered.add(own);
            return own;
        }
    }

    void watch(Job job) {
        running.add(job);
        job.invokeOnCompletion(cause -> running.remove(job));
    }

    @Override
    public Mono<Void> beforeCommit(boolean isReadOnly) {
        return beforeCompletion();
    }

    /** One that is not cancelled was subscribed to apart from the transaction's work, and may never end. */
    @Override
    public Mono<Void> beforeCompletion() {
        return Flux.fromIterable(running)
                .filter(Job::isCancelled)
                .concatMap(job -> Mono.<Void>create(sink -> job.invokeOnCompletion(cause -> sink.success())))
                .then();
    }
}
