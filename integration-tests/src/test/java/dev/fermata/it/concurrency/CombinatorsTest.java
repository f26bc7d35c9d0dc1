package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.firstSuccess;
import static dev.fermata.Coroutines.joinAll;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.retry;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Job;
import dev.fermata.RetryPolicy;
import dev.fermata.RootScope;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The conveniences that are built on jobs and channels. */
@ExtendWith(FermataExtension.class)
class CombinatorsTest {
    private final List<Object> log = new ArrayList<>();

    @Suspend
    void holdOn(String name, long cleanUpMillis) {
        try {
            awaitCancellation();
        } finally {
            nonCancellable(() -> delay(cleanUpMillis));
            log.add(name);
        }
    }

    @Test
    @Suspend
    void joinAllAndCancelAndJoinWaitForTheEnd(VirtualTime time) {
        coroutineScope(scope -> {
            Job holder = scope.launch(() -> holdOn("cleaned", 5));
            joinAll(List.of(
                    scope.launch(() -> delay(30)),
                    scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, () -> delay(40))));
            assertEquals(Duration.ofMillis(40), time.now());
            holder.cancelAndJoin();
            assertEquals(List.of("cleaned"), log);
        });
    }

    @Test
    @Suspend
    void aJobCannotWaitForItselfOrAnAncestor() {
        coroutineScope(scope -> scope.launch(() -> {
            Job own = coroutineContext().get(Job.KEY);
            assertFails(IllegalStateException.class, () -> own.join());
            assertFails(
                    IllegalStateException.class,
                    () -> nonCancellable(() -> scope.job().join()));
        }));
    }

    @Test
    @Suspend
    void aSelectNeedsNoResult() {
        Channel<String> channel = Channel.buffered(1);
        select(Clause.onReceiveDo(channel, log::add), Clause.onSendDo(channel, "element", () -> log.add("sent")));
        select(Clause.onReceiveDo(channel, element -> {
            delay(1);
            log.add(element);
        }));
        select(Clause.onReceiveDo(channel, log::add), Clause.onTimeoutDo(Duration.ofSeconds(1), () -> log.add("idle")));
        channel.close();
        select(Clause.onReceiveOrNullDo(channel, log::add));
        coroutineScope(scope -> {
            select(Clause.onAwaitDo(scope.async(() -> 1), log::add));
        });
        assertEquals(Arrays.asList("sent", "element", "idle", null, 1), log);
    }

    @Suspend
    static String failAfter(long millis, String message) throws IOException {
        delay(millis);
        throw new IOException(message);
    }

    @Test
    @Suspend
    void theFirstValueWinsOnceTheRestHaveEnded(VirtualTime time) throws IOException {
        String won = firstSuccess(
                () -> failAfter(1, "early"),
                () -> {
                    holdOn("loser", 5);
                    return "never";
                },
                () -> {
                    delay(10);
                    return "winner";
                });
        assertEquals("winner", won);
        assertEquals(List.of("loser"), log);
        assertEquals(Duration.ofMillis(15), time.now());
    }

    @Test
    @Suspend
    void whenAllFailTheFirstFailureHasTheRest() {
        IOException thrown = assertFails(
                IOException.class, () -> firstSuccess(() -> failAfter(2, "second"), () -> failAfter(1, "first")));
        assertEquals("first", thrown.getMessage());
        assertEquals("second", thrown.getSuppressed()[0].getMessage());
    }

    @Test
    @Suspend
    void aValueThatLosesToAnotherOrToAnErrorIsCleanedUp() {
        SuspendSupplier<String, RuntimeException> late = () -> OutcomesTest.stubborn();
        assertEquals(
                "quick",
                firstSuccess(List.<SuspendSupplier<String, RuntimeException>>of(late, () -> "quick"), log::add));
        assertFails(
                LinkageError.class,
                () -> firstSuccess(
                        List.<SuspendSupplier<String, RuntimeException>>of(late, () -> {
                            throw new LinkageError();
                        }),
                        log::add));
        assertEquals(List.of("value", "value"), log);
    }

    @Test
    @Suspend
    void aRaceWhoseBodiesGaveUpEndsInTheCallersCancellation() {
        assertNull(withTimeoutOrNull(
                Duration.ofMillis(10),
                () -> firstSuccess(() -> {
                    coroutineContext().get(Job.KEY).cancel();
                    holdOn("gave up", 20);
                    return "never";
                })));
    }

    @Test
    @Suspend
    void retryBacksOffAndThrowsTheLastFailure(VirtualTime time) {
        RetryPolicy policy = RetryPolicy.attempts(5).backOff(Duration.ofMillis(10), Duration.ofMillis(50));
        IOException last = assertFails(
                IOException.class,
                () -> retry(policy, () -> {
                    log.add(time.now().toMillis());
                    return failAfter(0, "attempt " + log.size());
                }));
        assertEquals(List.of(0L, 10L, 30L, 70L, 120L), log);
        assertEquals("attempt 5", last.getMessage());
    }

    @Test
    @Suspend
    void retryEndsAtAValueAnErrorOrACancellation() throws IOException {
        RetryPolicy atOnce = RetryPolicy.attempts(Integer.MAX_VALUE).backOff(Duration.ZERO, Duration.ZERO);
        AtomicInteger attempts = new AtomicInteger();
        assertEquals("value", retry(atOnce, () -> attempts.incrementAndGet() < 20_000 ? failAfter(0, "") : "value"));
        assertFails(
                LinkageError.class,
                () -> retry(atOnce, () -> {
                    log.add("error");
                    throw new LinkageError();
                }));
        assertNull(withTimeoutOrNull(
                Duration.ofMillis(150),
                () -> retry(RetryPolicy.attempts(9), () -> {
                    log.add("attempt");
                    return failAfter(0, "");
                })));
        assertFails(
                IOException.class,
                () -> retry(atOnce, () -> {
                    log.add("interrupt");
                    throw new IOException(new InterruptedException());
                }));
        assertEquals(List.of("error", "attempt", "attempt", "interrupt"), log);
    }

    @Test
    @Suspend
    void shutdownRefusesWaitsCancelsAndWaitsAgain(VirtualTime time) {
        RootScope scope = CoroutineScope.open(time);
        Job quick = scope.launch(() -> delay(50));
        scope.launch(() -> holdOn("refund", 7));
        CompletableFuture<Boolean> stopped = scope.shutdown(Duration.ofMillis(100));
        assertFails(IllegalStateException.class, () -> scope.launch(() -> {}));
        assertFalse(await(stopped));
        assertFalse(quick.isCancelled());
        assertEquals(List.of("refund"), log);
        assertEquals(Duration.ofMillis(107), time.now());
    }

    @Test
    @Suspend
    void shutdownEndsWithTheLastChild(VirtualTime time) {
        RootScope scope = CoroutineScope.open(time);
        scope.launch(() -> delay(50));
        assertTrue(await(scope.shutdown(Duration.ofDays(1))));
        assertEquals(Duration.ofMillis(50), time.now());
    }
}
