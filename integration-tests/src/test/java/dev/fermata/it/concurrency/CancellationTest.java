package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.supervisorScope;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.Coroutines.yieldNow;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CancellableContinuation;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.Channel;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.SuspendRunnable;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class CancellationTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final List<Object> log = new CopyOnWriteArrayList<>();

    @Test
    @Suspend
    void aCancelledJobDoesNotGetAValueThatIsReady() {
        coroutineScope(scope -> {
            var ready = scope.async(() -> "value");
            ready.join();
            scope.launch(() -> {
                log.add(ready.await());
                coroutineContext().get(Job.KEY).cancel();
                log.add(ready.await());
            });
        });
        assertEquals(List.of("value"), log);
    }

    @Test
    @Suspend
    void aParkedJobRunsItsHandlerAndItsFinallyOnce() {
        List<CancellableContinuation<String>> parked = new ArrayList<>();
        coroutineScope(scope -> {
            Job job = scope.launch(() -> {
                try {
                    String value = suspendCancellableCoroutine(c -> {
                        parked.add(c);
                        c.invokeOnCancellation(cause -> log.add("handler"));
                    });
                    log.add(value);
                } finally {
                    log.add("finally");
                }
            });
            yieldNow();
            job.cancel();
            job.cancel();
            job.join();
        });
        parked.get(0).resume("late", value -> log.add("cleaned up " + value));
        assertThrows(IllegalStateException.class, () -> parked.get(0).resume("again"));
        assertEquals(List.of("handler", "finally", "cleaned up late"), log);
    }

    @Test
    @Suspend
    void aResourceThatFailsToCloseFailsItsOwnJobAlone() {
        IOException failure = new IOException();
        FailureHandler handler = (context, thrown) -> log.add(thrown);
        withTimeoutOrNull(
                SECOND,
                () -> supervisorScope(scope -> {
                    scope.launch(handler, () -> {
                        try (Closeable resource = () -> {
                            throw failure;
                        }) {
                            delay(resource == null ? 0 : 5000);
                        }
                    });
                    return scope.launch(handler, () -> delay(5000));
                }));
        assertEquals(List.of(failure), log);
    }

    @Test
    @Suspend
    void aValueIsCleanedUpIfTheBlockThrowsAfterResuming() {
        assertFails(
                ArithmeticException.class,
                () -> Coroutines.<String>suspendCancellableCoroutine(c -> {
                    c.resume("value", log::add);
                    throw new ArithmeticException();
                }));
        assertEquals(List.of("value"), log);
    }

    @Suspend
    static void spin() {
        withTimeout(Duration.ofMillis(50), () -> {
            delay(1);
            while (true) {
                yieldNow();
            }
        });
    }

    @Test
    @Timeout(30)
    void anUnconfinedCoroutineDoesNotHoldUpTheTimers() {
        assertThrows(
                TimedOutException.class, () -> runBlocking(Dispatchers.UNCONFINED, CancellationTestCoroutines.spin()));
    }

    @Test
    @Suspend
    void cancellingAContinuationLeavesItsJobActive() {
        assertFails(CancellationException.class, () -> suspendCancellableCoroutine(CancellableContinuation::cancel));
        assertTrue(coroutineContext().get(Job.KEY).isActive());
    }

    @Test
    @Suspend
    void cancellationIsStickyExceptForCleanUp() {
        assertNull(withTimeoutOrNull(SECOND, () -> {
            assertFails(CancellationException.class, () -> delay(5000));
            for (SuspendRunnable<?> later : List.<SuspendRunnable<?>>of(
                    () -> delay(0),
                    () -> yieldNow(),
                    () -> await(CompletableFuture.completedFuture(1)),
                    () -> new Mutex().lock(),
                    () -> Channel.unlimited().send(1))) {
                assertFails(CancellationException.class, later);
            }
            nonCancellable(() -> delay(10));
            log.add("cleaned up");
            ensureActive();
            return "unreached";
        }));
        assertEquals(List.of("cleaned up"), log);
    }

    @Test
    @Suspend
    void aTimeoutIsAFailureAndKeepsAValueThatWasProduced() {
        assertFails(
                TimedOutException.class,
                () -> coroutineScope(scope -> scope.launch(() -> withTimeout(SECOND, () -> delay(2000)))));
        assertEquals(
                "kept",
                withTimeout(
                        SECOND,
                        () -> nonCancellable(() -> {
                            delay(2000);
                            return "kept";
                        })));
    }

    @Test
    @Suspend
    void anInnerTimeoutNeverClaimsAnOuterOnesExpiry() {
        TimedOutException thrown = assertFails(
                TimedOutException.class,
                () -> withTimeout(SECOND, () -> {
                    withTimeoutOrNull(Duration.ofSeconds(2), () -> {
                        nonCancellable(() -> delay(3000));
                        ensureActive();
                        return 0;
                    });
                    log.add("the inner one took it");
                }));
        assertEquals("Timed out after PT1S", thrown.getMessage());
        assertEquals(List.of(), log);
    }

    @Test
    @Suspend
    void cancellationCrossesTheBridgeBothWays(VirtualTime time) {
        CompletableFuture<String> awaited = new CompletableFuture<>();
        CompletableFuture<String> outer = future(time, CancellationTestCoroutines.awaiting(awaited));
        yieldNow();
        outer.cancel(true);
        assertTrue(awaited.isCancelled());
        assertFails(CancelledElsewhereException.class, () -> await(awaited));
    }

    @Suspend
    static String awaiting(CompletableFuture<String> future) {
        return await(future);
    }

    @Test
    @Suspend
    void aFutureFailsUnwrapped() {
        IOException failure = new IOException();
        assertSame(
                failure,
                assertFails(
                        IOException.class,
                        () -> await(CompletableFuture.failedFuture(failure).thenApply(value -> value))));
    }

    @Suspend
    void sleepThenCleanUp() {
        try {
            Thread.currentThread().interrupt();
            delay(Duration.ofSeconds(Long.MAX_VALUE));
        } finally {
            nonCancellable(() -> delay(5));
            log.add("cleaned up");
        }
    }

    @Test
    void interruptingRunBlockingCancelsWaitsAndRestoresTheFlag() {
        assertThrows(CancellationException.class, () -> runBlocking(CancellationTestCoroutines.sleepThenCleanUp(this)));
        assertTrue(Thread.interrupted());
        assertEquals(List.of("cleaned up"), log);
    }

    @Suspend
    static String racing(long delayMillis, long limitMillis) {
        return withTimeoutOrNull(Duration.ofMillis(limitMillis), () -> {
            delay(delayMillis);
            return "finished";
        });
    }

    @Test
    void withTheDispatcherStalledTheEarlierDeadlineWins() throws InterruptedException {
        Queue<Runnable> stalled = new ConcurrentLinkedQueue<>();
        CoroutineDispatcher dispatcher = Dispatchers.from(stalled::add);
        CompletableFuture<String> delayFirst = future(dispatcher, CancellationTestCoroutines.racing(10, 400));
        CompletableFuture<String> limitFirst = future(dispatcher, CancellationTestCoroutines.racing(400, 10));
        stalled.remove().run();
        stalled.remove().run();
        CountDownLatch bothPassed = new CountDownLatch(1);
        dispatcher.schedule(Duration.ofMillis(401), bothPassed::countDown);
        bothPassed.await();
        while (!stalled.isEmpty()) {
            stalled.remove().run();
        }
        assertEquals("finished", delayFirst.getNow("still waiting"));
        assertNull(limitFirst.getNow("still waiting"));
    }

    @Test
    void hugeDurationsDoNotOverflow() {
        assertEquals("finished", runBlocking(CancellationTestCoroutines.racing(5, Long.MAX_VALUE)));
        assertNull(runBlocking(CancellationTestCoroutines.racing(Long.MAX_VALUE, 5)));
    }
}
