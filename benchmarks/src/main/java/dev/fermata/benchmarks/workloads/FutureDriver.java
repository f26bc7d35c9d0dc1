package dev.fermata.benchmarks.workloads;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What {@link Driver} is to coroutines. */
final class FutureDriver {
    int parkAt = -1;

    private @Nullable CompletableFuture<Integer> parked;

    CompletableFuture<Integer> park() {
        CompletableFuture<Integer> future = new CompletableFuture<>();
        parked = future;
        return future;
    }

    CompletableFuture<Integer> pass(int x) {
        return x % 100 == parkAt ? park().thenApply(zero -> zero + x) : CompletableFuture.completedFuture(x);
    }

    /** Completes whatever parks on the way to {@code future}, and gives its value. */
    int finish(CompletableFuture<Integer> future) {
        for (CompletableFuture<Integer> next = parked; next != null; next = parked) {
            parked = null;
            next.complete(0);
        }
        return future.join();
    }
}
