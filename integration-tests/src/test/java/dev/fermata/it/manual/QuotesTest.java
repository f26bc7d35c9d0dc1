package dev.fermata.it.manual;

import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class QuotesTest {
    @Test
    @Suspend
    void asksAgainAfterAFailure(VirtualTime time) {
        AtomicInteger calls = new AtomicInteger();
        Shop flaky = item -> calls.incrementAndGet() < 3 ? failedFuture(new IOException("busy")) : completedFuture(5);
        assertEquals(5, Quotes.cheapest(List.of(flaky, item -> completedFuture(7)), "tea"));
        assertEquals(Duration.ofMillis(300), time.now());
    }

    @Test
    @Suspend
    void givesUpOnASilentShop(VirtualTime time) {
        CompletableFuture<Integer> never = new CompletableFuture<>();
        assertFails(TimedOutException.class, () -> Quotes.cheapest(List.of(item -> never), "tea"));
        assertEquals(Duration.ofSeconds(2), time.now());
        assertTrue(never.isCancelled());
    }

    @Test
    void theChainLeavesASilentShopsRequestRunning() {
        CompletableFuture<Integer> never = new CompletableFuture<>();
        CompletionException failure =
                assertThrows(CompletionException.class, FutureQuotes.cheapest(List.of(item -> never), "tea")::join);
        assertInstanceOf(TimeoutException.class, failure.getCause());
        assertFalse(never.isDone());
    }

    @Test
    void bothGiveTheSameAnswer() {
        AtomicInteger calls = new AtomicInteger();
        Shop flaky =
                item -> calls.incrementAndGet() % 2 == 1 ? failedFuture(new IOException("busy")) : completedFuture(5);
        List<Shop> shops = List.of(item -> completedFuture(7), flaky);
        assertEquals(5, FutureQuotes.cheapest(shops, "tea").join());
        assertEquals(5, Quotes.cheapestLater(shops, "tea").join());
    }
}
