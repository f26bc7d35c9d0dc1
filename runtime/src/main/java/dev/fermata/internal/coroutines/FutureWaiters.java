package dev.fermata.internal.coroutines;

import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the coroutines that await one future, so that only the last to give up cancels it. Nor does that one, if a
 * callback or a blocked thread has come since the first. Callbacks from before count as part of the future, since its
 * maker needs one to hear of the cancellation.
 */
final class FutureWaiters {
    private static final int STRIPES = 16;

    /** Each guards the counts in its entries. A future that never completes is not kept alive. */
    private static final List<Map<CompletionStage<?>, Counts>> TABLES =
            Stream.<Map<CompletionStage<?>, Counts>>generate(WeakHashMap::new)
                    .limit(STRIPES)
                    .toList();

    private static final class Counts {
        int waiting;

        /** The future's dependents that are ours, or were there before. */
        int knownDependents;
    }

    private final CompletionStage<?> stage;

    /** Null if the future had completed. */
    private final @Nullable Counts counts;

    private FutureWaiters(CompletionStage<?> stage, @Nullable Counts counts) {
        this.stage = stage;
        this.counts = counts;
    }

    /** Counts one more coroutine, which {@code willListen} with a callback of its own. */
    static FutureWaiters join(CompletionStage<?> stage, boolean willListen) {
        if (stage.getClass() == CompletableFuture.class && ((CompletableFuture<?>) stage).isDone()) {
            return new FutureWaiters(stage, null);
        }
        Map<CompletionStage<?>, Counts> table = tableOf(stage);
        synchronized (table) {
            Counts counts = table.get(stage);
            if (counts == null) {
                counts = new Counts();
                counts.knownDependents = dependentsOf(stage);
                table.put(stage, counts);
            }
            counts.waiting++;
            counts.knownDependents += willListen ? 1 : 0;
            return new FutureWaiters(stage, counts);
        }
    }

    /** The future has completed. */
    void forget() {
        if (counts != null) {
            Map<CompletionStage<?>, Counts> table = tableOf(stage);
            synchronized (table) {
                table.remove(stage);
            }
        }
    }

    /** The coroutine waits no more. */
    void giveUp() {
        synchronized (tableOf(stage)) {
            if (counts == null || --counts.waiting > 0 || dependentsOf(stage) > counts.knownDependents) {
                return;
            }
        }
        try {
            if (stage instanceof JobFuture<?> own) {
                own.cancelUnchecked();
            } else {
                stage.toCompletableFuture().cancel(true);
            }
        } catch (UnsupportedOperationException notCancellable) {
            // A stage need not offer a way to cancel it.
        }
    }

    private static Map<CompletionStage<?>, Counts> tableOf(CompletionStage<?> stage) {
        return TABLES.get(System.identityHashCode(stage) & (STRIPES - 1));
    }

    private static int dependentsOf(CompletionStage<?> stage) {
        try {
            return stage instanceof CompletableFuture<?> future ? future.getNumberOfDependents() : 0;
        } catch (UnsupportedOperationException minimalStage) {
            return 0;
        }
    }
}
