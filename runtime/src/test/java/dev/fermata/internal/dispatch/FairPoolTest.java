package dev.fermata.internal.dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FairPoolTest {
    private static final int TASKS = 200;

    private final FairPool pool = new FairPool(1);
    private final AtomicInteger served = new AtomicInteger();

    @AfterEach
    void stop() {
        pool.shutdownNow();
    }

    @Test
    void oneYieldLetsAllThatWasSubmittedFromOutsideRun() {
        CompletableFuture<Void> isRunning = new CompletableFuture<>();
        CompletableFuture<Void> isSubmitted = new CompletableFuture<>();
        CompletableFuture<Integer> servedAfterOneYield = new CompletableFuture<>();
        pool.submitFairly(() -> {
            isRunning.complete(null);
            // To block would bring in a second worker.
            while (!isSubmitted.isDone()) {
                Thread.onSpinWait();
            }
            pool.submitLast(() -> servedAfterOneYield.complete(served.get()));
        });
        isRunning.join();
        for (int i = 0; i < TASKS; i++) {
            pool.submitFairly(served::incrementAndGet);
        }
        isSubmitted.complete(null);
        assertEquals(TASKS, servedAfterOneYield.join());
    }
}
