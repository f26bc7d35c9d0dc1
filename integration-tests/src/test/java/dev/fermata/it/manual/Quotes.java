package dev.fermata.it.manual;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitAll;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.retry;
import static dev.fermata.Coroutines.withTimeout;

import dev.fermata.Deferred;
import dev.fermata.RetryPolicy;
import dev.fermata.annotation.Suspend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Where the tutorial ends. */
final class Quotes {
    private Quotes() {}

    @Suspend
    static int price(Shop shop, String item) {
        return retry(RetryPolicy.attempts(3), () -> await(shop.price(item)));
    }

    @Suspend
    static int cheapest(List<Shop> shops, String item) {
        return withTimeout(
                Duration.ofSeconds(2),
                () -> coroutineScope(scope -> {
                    List<Deferred<Integer, RuntimeException>> prices = new ArrayList<>();
                    for (Shop shop : shops) prices.add(scope.async(() -> price(shop, item)));
                    return Collections.min(awaitAll(prices));
                }));
    }

    static CompletableFuture<Integer> cheapestLater(List<Shop> shops, String item) {
        return future(QuotesCoroutines.cheapest(shops, item));
    }
}
