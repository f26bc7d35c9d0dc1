package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.awaitAll;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.supervisorScope;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.ChannelClosedException;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.Semaphore;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class JobTest {
    private final List<Object> log = new ArrayList<>();
    private final FailureHandler logging = (context, failure) -> log.add(failure);

    @Suspend
    void parkThenLog(String name) {
        try {
            delay(Duration.ofDays(1));
        } finally {
            log.add(name);
        }
    }

    @Test
    @Suspend
    void aScopeEndsAfterItsChildren(VirtualTime time) {
        List<Integer> results = coroutineScope(scope -> {
            scope.launch(() -> delay(300));
            Deferred<Integer, RuntimeException> slow = scope.async(() -> {
                delay(200);
                return 1;
            });
            Deferred<Integer, RuntimeException> quick = scope.async(() -> 2);
            return awaitAll(List.of(slow, quick));
        });
        assertEquals(List.of(1, 2), results);
        assertEquals(Duration.ofMillis(300), time.now());
    }

    @Test
    @Suspend
    void aFailureCancelsSiblingsAndLaterOnesAreSuppressed(VirtualTime time) {
        Error first = new OutOfMemoryError("first");
        IOException later = new IOException("later");
        Throwable thrown = assertFails(
                Error.class,
                () -> coroutineScope(scope -> {
                    scope.launch(() -> parkThenLog("sibling"));
                    scope.launch(() -> {
                        try {
                            parkThenLog("failing again");
                        } catch (CancellationException e) {
                            throw later;
                        }
                    });
                    scope.launch(() -> {
                        delay(10);
                        throw first;
                    });
                    parkThenLog("body");
                }));
        assertSame(first, thrown);
        assertEquals(List.of(later), List.of(first.getSuppressed()));
        assertEquals(Set.of("sibling", "failing again", "body"), Set.copyOf(log));
        assertEquals(Duration.ofMillis(10), time.now());
        ensureActive();
    }

    @Test
    @Suspend
    void aSupervisorReportsWhatNobodyAwaits() {
        RuntimeException launched = new IllegalStateException("launched");
        RuntimeException ignored = new IllegalStateException("ignored");
        RuntimeException awaited = new IllegalStateException("awaited");
        withContext(
                logging,
                () -> supervisorScope(scope -> {
                    scope.launch(() -> {
                        throw launched;
                    });
                    scope.async(() -> {
                        throw ignored;
                    });
                    Deferred<String, RuntimeException> deferred = scope.async(() -> {
                        throw awaited;
                    });
                    delay(5);
                    assertSame(awaited, assertFails(RuntimeException.class, () -> deferred.await()));
                    log.add("still running");
                }));
        assertEquals(List.of(launched, "still running", ignored), log);
    }

    @Test
    @Suspend
    void awaitThrowsTheFailureThatCancelledItsCaller() {
        IOException failure = new IOException();
        assertSame(
                failure,
                assertFails(
                        IOException.class,
                        () -> coroutineScope(scope -> {
                            Deferred<String, IOException> child = scope.async(() -> {
                                throw failure;
                            });
                            log.add(assertFails(IOException.class, () -> child.await()));
                        })));
        assertEquals(List.of(failure), log);
    }

    @Test
    void aLongLivedScopeKeepsOnlySoManyFailuresThatNobodyCanAwait() {
        SuspendSupplier<Object, IOException> failing = () -> {
            throw new IOException();
        };
        int started = 1030;
        try (RootScope scope = CoroutineScope.open(Dispatchers.UNCONFINED.plus(logging))) {
            for (int i = 0; i < started; i++) {
                scope.async(failing);
            }
            Deferred<Object, IOException> awaitedLate = scope.async(failing);
            for (; log.size() < 6; started++) {
                System.gc();
                scope.async(failing);
            }
            assertTrue(log.size() <= started - 1024, log::toString);
            assertThrows(ExecutionException.class, awaitedLate.asFuture()::get);
        }
        assertEquals(started, log.size());
    }

    @Test
    void aThrowingCompletionDoesNotStrandTheNextWaiter() {
        Channel<String> channel = Channel.rendezvous();
        startCoroutine(JobTestCoroutines.receive(channel), Continuation.of(logging, Result::getOrThrow));
        CompletableFuture<String> next = future(Dispatchers.UNCONFINED, JobTestCoroutines.receive(channel));
        channel.close();
        assertTrue(next.isCompletedExceptionally());
        assertInstanceOf(ChannelClosedException.class, log.get(0));
    }

    @Suspend
    static String receive(Channel<String> channel) {
        return channel.receive();
    }

    @Test
    @Suspend
    void startModes() {
        Job neverStarted = coroutineScope(scope -> {
            scope.launch(() -> log.add("default"));
            scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> log.add("undispatched"));
            scope.launch(() -> log.add("cancelled before its turn")).cancel();
            Job lazy = scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, () -> log.add("lazy"));
            delay(1);
            log.add(lazy.isActive());
            lazy.join();
            return scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, () -> log.add("never"));
        });
        assertEquals(List.of("undispatched", "default", false, "lazy"), log);
        assertTrue(neverStarted.isCancelled() && neverStarted.isCompleted());
    }

    @Test
    @Suspend
    @SuppressWarnings("fermata:blocking-call")
    void noContextElementCutsAChildLoose() {
        try (RootScope other = CoroutineScope.open()) {
            withTimeoutOrNull(
                    Duration.ofSeconds(1),
                    () -> coroutineScope(scope -> scope.launch(other.job(), () -> parkThenLog("cancelled"))));
            assertEquals(List.of("cancelled"), log);
        }
    }

    @Test
    @Suspend
    void completionHandlersRunOnceUnlessDisposed() {
        coroutineScope(scope -> {
            Job job = scope.launch(() -> delay(5));
            job.invokeOnCompletion(cause -> log.add("done " + cause));
            job.invokeOnCompletion(cause -> log.add("disposed")).dispose();
            job.join();
            job.cancel();
            job.invokeOnCompletion(cause -> log.add("late " + cause));
        });
        assertEquals(List.of("done null", "late null"), log);
    }

    @Test
    @Suspend
    void awaitAllFailsAsSoonAsOneDoes(VirtualTime time) {
        supervisorScope(scope -> {
            Deferred<String, IOException> slow = scope.async(() -> {
                delay(1000);
                return "slow";
            });
            Deferred<String, IOException> failing = scope.async(() -> {
                throw new IOException();
            });
            assertFails(IOException.class, () -> awaitAll(List.of(slow, failing)));
            assertEquals(Duration.ZERO, time.now());
        });
    }

    @Test
    void closingARootScopeCancelsWaitsAndRefusesMore() {
        RootScope scope = CoroutineScope.open();
        Job job = scope.launch(
                CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, JobTestCoroutines.parkThenLog(this, "cleaned up"));
        scope.close();
        assertEquals(List.of("cleaned up"), log);
        assertTrue(job.asFuture().isCancelled());
        assertEquals(
                "Cannot start a coroutine: its scope has ended or been closed",
                assertThrows(IllegalStateException.class, () -> scope.launch(() -> {}))
                        .getMessage());
    }

    @Test
    @Suspend
    void badArgumentsFailAtTheCall() {
        assertEquals(
                "The capacity of a channel cannot be negative: -1",
                assertThrows(IllegalArgumentException.class, () -> Channel.buffered(-1))
                        .getMessage());
        assertThrows(IllegalArgumentException.class, () -> new Semaphore(0));
        assertEquals(
                "element",
                assertFails(
                                NullPointerException.class,
                                () -> Channel.unlimited().send(null))
                        .getMessage());
        assertEquals(
                "limit",
                assertFails(NullPointerException.class, () -> withTimeout(null, () -> {}))
                        .getMessage());
        CoroutineScope ended = coroutineScope(scope -> {
            assertEquals(
                    "body",
                    assertThrows(NullPointerException.class, () -> scope.async(null))
                            .getMessage());
            return scope;
        });
        assertThrows(IllegalStateException.class, () -> ended.launch(() -> {}));
    }
}
