package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.CoroutineScope;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A scope with many children on a pool counts them in groups, which must not show. */
class ManyChildrenTest {
    @Suspend
    static int launchAndJoin(int count) {
        AtomicInteger done = new AtomicInteger();
        coroutineScope(scope -> {
            for (int i = 0; i < count; i++) {
                boolean isOdd = i % 7 == 0;
                scope.launch(() -> {
                    if (isOdd) {
                        yieldNow();
                        scope.launch(() -> done.incrementAndGet());
                    } else {
                        done.incrementAndGet();
                    }
                });
                if (isOdd) {
                    withTimeout(Duration.ofMinutes(1), () -> yieldNow());
                }
            }
        });
        return done.get();
    }

    @Test
    void theScopeEndsAfterAllOfThem() {
        for (int count = 0; count < 120; count++) {
            assertEquals(count, runBlocking(Dispatchers.DEFAULT, ManyChildrenTestCoroutines.launchAndJoin(count)));
        }
    }

    @Suspend
    static void waitForEver(CountDownLatch waiting, AtomicInteger cleanedUp) {
        try {
            waiting.countDown();
            Coroutines.awaitCancellation();
        } finally {
            cleanedUp.incrementAndGet();
        }
    }

    @Test
    void aDumpShowsEachAndCancellationReachesEach() throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(90);
        AtomicInteger cleanedUp = new AtomicInteger();
        try (RootScope scope = CoroutineScope.open(Dispatchers.DEFAULT)) {
            for (int i = 0; i < 90; i++) {
                scope.launch(ManyChildrenTestCoroutines.waitForEver(waiting, cleanedUp));
            }
            waiting.await();
            assertEquals(
                    90,
                    scope.job()
                            .dump()
                            .lines()
                            .filter(line -> line.contains("launch: active"))
                            .count());
        }
        assertEquals(90, cleanedUp.get());
    }
}
