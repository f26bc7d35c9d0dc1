package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Coroutines that run inside another's turn, or inside the runtime's own calls. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InPlaceTest {
    private final List<Object> log = new CopyOnWriteArrayList<>();
    private final FailureHandler reporter = (context, failure) -> log.add("reported " + failure.getMessage());

    /** Goes on in a later turn on another thread, by when every caller has suspended. */
    @Suspend
    static void leaveThisStack() {
        delay(50);
    }

    @Suspend
    static String outliveAScope() {
        return coroutineScope(scope -> {
            Channel<Integer> go = Channel.rendezvous();
            Job spinner = scope.launch(() -> {
                go.receive();
                while (true) {
                    yieldNow();
                }
            });
            withTimeout(Duration.ofMinutes(5), () -> {
                withContext(Dispatchers.DEFAULT, () -> leaveThisStack());
                go.send(1);
            });
            spinner.cancel();
            return "ended";
        });
    }

    @Test
    void aScopeEndsThoughTheCoroutineThatItWokeNeverRests() {
        assertEquals("ended", runBlocking(Dispatchers.UNCONFINED, InPlaceTestCoroutines.outliveAScope()));
    }

    @Suspend
    void failAfterYielding() {
        try {
            yieldNow();
            throw new IllegalStateException("boom");
        } finally {
            log.add("finally");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatACompletionThrowsNeverReachesItsFinishedFrame(boolean hasDirectExecutor) {
        CoroutineContext context = hasDirectExecutor ? reporter.plus(Dispatchers.from(Runnable::run)) : reporter;
        startCoroutine(InPlaceTestCoroutines.failAfterYielding(this), Continuation.of(context, result -> {
            log.add("completion");
            result.getOrThrow();
        }));
        assertEquals(List.of("finally", "completion", "reported boom"), log);
    }

    @Suspend
    static void failOnReceipt(Channel<Integer> channel) {
        channel.receive();
        throw new IllegalStateException("other");
    }

    @Suspend
    static boolean wake(Channel<Integer> channel) {
        return withContext(Dispatchers.UNCONFINED, () -> channel.trySend(1));
    }

    @Test
    void norDoesItReachTheCoroutineThatWokeIt() {
        Channel<Integer> channel = Channel.rendezvous();
        startCoroutine(InPlaceTestCoroutines.failOnReceipt(channel), Continuation.of(reporter, Result::getOrThrow));
        assertTrue(runBlocking(InPlaceTestCoroutines.wake(channel)));
        assertEquals(List.of("reported other"), log);
    }

    @Suspend
    @SuppressWarnings("fermata:blocking-call")
    static boolean closeAnUnconfinedScope() {
        RootScope scope = CoroutineScope.open(Dispatchers.UNCONFINED);
        Job child = scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> delay(Long.MAX_VALUE));
        scope.close();
        return child.isCompleted();
    }

    @Test
    void closingAScopeRunsTheCleanUpThatWaitsForThisThread() {
        assertTrue(runBlocking(Dispatchers.UNCONFINED, InPlaceTestCoroutines.closeAnUnconfinedScope()));
    }

    @Suspend
    @SuppressWarnings("fermata:blocking-call")
    static String sleep() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
        return "woke";
    }

    @Suspend
    static String blockInsideRunBlocking() throws InterruptedException {
        return withTimeoutOrNull(
                Duration.ofMillis(200),
                () -> withContext(Dispatchers.BLOCKING, () -> runBlocking(InPlaceTestCoroutines.sleep())));
    }

    @Test
    void cancellationInterruptsARunBlockingOnTheBlockingDispatcher() throws InterruptedException {
        assertNull(runBlocking(InPlaceTestCoroutines.blockInsideRunBlocking()));
    }
}
