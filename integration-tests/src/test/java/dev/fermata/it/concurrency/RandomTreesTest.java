package dev.fermata.it.concurrency;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** Runs {@link RandomTree}s, many at a time. {@code -Dtrees} sets how many, and {@code -Dseed} the first one's seed. */
class RandomTreesTest {
    private static final int TREES = 5_000;
    private static final int AT_A_TIME = 16;

    private record Run(long seed, RandomTree tree, CompletableFuture<?> end) {}

    @Test
    void everythingThatBeginsEndsOnce() throws Exception {
        long first = Long.getLong("seed", 1);
        long end = first + Integer.getInteger("trees", TREES);
        ExecutorService eventLoop = Executors.newSingleThreadExecutor();
        Queue<Run> running = new ArrayDeque<>();
        try {
            for (long seed = first; seed < end || !running.isEmpty(); seed++) {
                if (seed < end) {
                    RandomTree tree = new RandomTree(seed, eventLoop);
                    running.add(new Run(seed, tree, tree.start(seed)));
                }
                if (seed >= end || running.size() == AT_A_TIME) {
                    check(running.remove());
                }
            }
        } finally {
            eventLoop.shutdown();
        }
    }

    private static void check(Run run) throws Exception {
        try {
            run.end().get(30, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new AssertionError(
                    "Seed " + run.seed() + " hangs:\n" + run.tree().ledger.dump(), e);
        }
        assertEquals(List.of(), run.tree().ledger.audit(), () -> "Seed " + run.seed());
        assertFalse(run.tree().mutex.isLocked(), () -> "Seed " + run.seed() + " left the mutex locked");
    }
}
