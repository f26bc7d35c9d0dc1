package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNullElseGet;

import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Cancels a future once nobody waits for it. A future counts its dependents, but cannot forget the callback of a coroutine
 * that has given up, so those are counted here.
 */
@SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
final class AbandonedFutures {
    /** It guards the counts in its entries. */
    private static final Map<CompletableFuture<?>, Counts> SHARED = new WeakHashMap<>();

    private static final class Counts {
        int abandoned;

        /** When they were last counted, which takes as long as there are many. */
        int dependents;
    }

    private AbandonedFutures() {}

    /** For a coroutine that waits for {@code stage} no more, and that {@code hasListened} to it. */
    static void giveUp(CompletionStage<?> stage, boolean hasListened) {
        try {
            if (stage instanceof CompletableFuture<?> future && isWaitedFor(future, hasListened)) {
                return;
            }
            if (stage instanceof JobFuture<?> own) {
                own.cancelUnchecked();
            } else {
                stage.toCompletableFuture().cancel(true);
            }
        } catch (UnsupportedOperationException notCancellable) {
            // A stage need not offer a way to cancel it.
        }
    }

    private static boolean isWaitedFor(CompletableFuture<?> future, boolean hasListened) {
        synchronized (SHARED) {
            Counts counts = requireNonNullElseGet(SHARED.get(future), Counts::new);
            counts.abandoned += hasListened ? 1 : 0;
            if (counts.abandoned >= counts.dependents) {
                // A job's future has one callback of its own, which cancels the job.
                counts.dependents =
                        future.getNumberOfDependents() - (future instanceof JobFuture<?> own && own.isDirect ? 1 : 0);
            }
            if (counts.abandoned >= counts.dependents) {
                return false;
            }
            SHARED.put(future, counts);
            return true;
        }
    }
}
