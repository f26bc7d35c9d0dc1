package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.future;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A cancelled {@code await} cancels its future, unless someone else still waits for it. */
class SharedFutureTest {
    private final CompletableFuture<String> loading = new CompletableFuture<>();

    @Suspend
    String load(boolean isCancelled) {
        if (isCancelled) {
            Coroutines.coroutineContext().get(Job.KEY).cancel();
        }
        return await(loading);
    }

    private CompletableFuture<String> waiter(boolean isCancelled) {
        return future(Dispatchers.UNCONFINED, SharedFutureTestCoroutines.load(this, isCancelled));
    }

    @Test
    void theOthersStillGetTheValue() {
        CompletableFuture<String> first = waiter(false);
        CompletableFuture<String> second = waiter(false);
        first.cancel(true);
        assertTrue(waiter(true).isCancelled());
        loading.complete("loaded");
        assertEquals("loaded", second.join());
    }

    @Test
    void theLastToGiveUpCancelsIt() {
        CompletableFuture<String> first = waiter(false);
        CompletableFuture<String> second = waiter(false);
        first.cancel(true);
        assertFalse(loading.isDone());
        second.cancel(true);
        assertTrue(loading.isCancelled());
    }

    @Test
    void plainCodeCountsToo() {
        CompletableFuture<Integer> plain = loading.thenApply(String::length);
        waiter(false).cancel(true);
        loading.complete("loaded");
        assertEquals(6, plain.join());
    }
}
