package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.CancellableContinuation;
import dev.fermata.Channel;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Registration;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Dispatchers that refuse to work. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RejectionTest {
    private final List<Object> log = new CopyOnWriteArrayList<>();
    private final RootScope rejecting = CoroutineScope.open(Dispatchers.from(task -> {
        throw new RejectedExecutionException();
    }));
    private CancellableContinuation<String> callback;

    @Suspend
    void receive(Channel<String> channel) {
        log.add(channel.receive());
    }

    @Suspend
    void send(Channel<String> channel) {
        channel.send("element");
        log.add("sent");
    }

    @Suspend
    void awaitCallback() {
        String value = suspendCancellableCoroutine(continuation -> callback = continuation);
        log.add(value);
    }

    private void assertDelivered(String expected, Block<?, ?> parks, Runnable wakes) {
        Job job = rejecting.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, parks);
        wakes.run();
        assertThrows(CancellationException.class, job.asFuture()::join);
        assertEquals(List.of(expected), log);
    }

    @Test
    void anElementThatWasAcceptedIsReceived() {
        Channel<String> channel = Channel.rendezvous();
        assertDelivered(
                "element",
                RejectionTestCoroutines.receive(this, channel),
                () -> assertTrue(channel.trySend("element")));
    }

    @Test
    void aSenderHearsThatItsElementWasTaken() {
        Channel<String> channel = Channel.rendezvous();
        assertDelivered(
                "sent",
                RejectionTestCoroutines.send(this, channel),
                () -> assertEquals("element", channel.tryReceive()));
    }

    @Test
    void aCallbacksValueIsDelivered() {
        assertDelivered("value", RejectionTestCoroutines.awaitCallback(this), () -> callback.resume("value"));
    }

    @Suspend
    static void hop(CoroutineDispatcher dispatcher) {
        withContext(dispatcher, () -> withTimeout(Duration.ofMinutes(1), () -> yieldNow()));
    }

    @Test
    void anErrorFromDispatchCancels() {
        Error refusal = new OutOfMemoryError("unable to create native thread");
        Throwable thrown = assertThrows(
                CancellationException.class,
                () -> runBlocking(RejectionTestCoroutines.hop(Dispatchers.from(task -> {
                    throw refusal;
                }))));
        assertTrue(Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).anyMatch(refusal::equals));
    }

    @Test
    void aClockThatThrowsFailsTheTimeout() {
        CoroutineDispatcher stopped = new CoroutineDispatcher() {
            @Override
            public void dispatch(CoroutineContext context, Runnable task) {
                Dispatchers.DEFAULT.dispatch(context, task);
            }

            @Override
            public Registration schedule(Duration delay, Runnable action) {
                throw new RejectedExecutionException();
            }
        };
        assertThrows(RejectedExecutionException.class, () -> runBlocking(RejectionTestCoroutines.hop(stopped)));
    }
}
