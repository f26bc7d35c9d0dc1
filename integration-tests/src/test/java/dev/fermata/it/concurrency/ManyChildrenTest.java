package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.yieldNow;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.modes.MachinesOnly;
import dev.fermata.test.VirtualTime;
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

    @Suspend
    static void dumpAndFail(CountDownLatch waiting, AtomicInteger cleanedUp) {
        coroutineScope(scope -> {
            for (int i = 0; i < 90; i++) {
                scope.launch(() -> waitForEver(waiting, cleanedUp));
            }
            while (waiting.getCount() > 0) {
                yieldNow();
            }
            throw new IllegalStateException(scope.job().dump());
        });
    }

    @Test
    void aDumpShowsEachAndCancellationReachesEach() {
        AtomicInteger cleanedUp = new AtomicInteger();
        Block<?, ?> run = ManyChildrenTestCoroutines.dumpAndFail(new CountDownLatch(90), cleanedUp);
        String dump = assertThrows(IllegalStateException.class, () -> runBlocking(Dispatchers.DEFAULT, run))
                .getMessage();
        assertEquals(
                90, dump.lines().filter(line -> line.contains("launch: active")).count());
        assertEquals(90, cleanedUp.get());
    }

    @Suspend
    static String dumpInside(Duration limit) {
        return withTimeout(
                limit,
                () -> coroutineScope(scope -> {
                    scope.launch(() -> delay(50));
                    return scope.job().dump();
                }));
    }

    @Test
    @MachinesOnly("As written, the scope is no tail call")
    void aScopeThatEndsTheBodyOfATimeoutSharesItsJob() {
        VirtualTime time = new VirtualTime();
        assertTrue(time.run(ManyChildrenTestCoroutines.dumpInside(ofMillis(60))).startsWith("withTimeout"));
        assertThrows(TimedOutException.class, () -> time.run(ManyChildrenTestCoroutines.dumpInside(ofMillis(40))));
    }
}
