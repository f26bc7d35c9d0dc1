package dev.fermata.it.manual;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Where the tutorial starts. */
final class FutureQuotes {
    private FutureQuotes() {}

    static CompletableFuture<Integer> cheapest(List<Shop> shops, String item) {
        List<CompletableFuture<Integer>> prices =
                shops.stream().map(shop -> price(shop, item, 1)).toList();
        return CompletableFuture.allOf(prices.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> Collections.min(
                        prices.stream().map(CompletableFuture::join).toList()))
                .orTimeout(2, TimeUnit.SECONDS);
    }

    static CompletableFuture<Integer> price(Shop shop, String item, int attempt) {
        return shop.price(item).exceptionallyCompose(failure -> {
            if (attempt == 3) return CompletableFuture.failedFuture(failure);
            Executor later = CompletableFuture.delayedExecutor(100L * attempt, TimeUnit.MILLISECONDS);
            return CompletableFuture.runAsync(() -> {}, later).thenCompose(paused -> price(shop, item, attempt + 1));
        });
    }
}
