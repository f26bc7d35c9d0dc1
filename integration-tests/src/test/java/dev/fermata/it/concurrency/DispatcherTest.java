package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.Dispatchers;
import dev.fermata.Mutex;
import dev.fermata.ThreadContextElement;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.Programs;
import dev.fermata.it.modes.MachinesOnly;
import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DispatcherTest {
    private static final ThreadLocal<String> TRACE = ThreadLocal.withInitial(() -> "none");

    private final List<Object> log = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService executor =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "mine"));

    @AfterEach
    void shutDown() {
        executor.shutdown();
    }

    private void note() {
        log.add(TRACE.get() + " on " + Thread.currentThread().getName().replaceFirst("-\\d+$", ""));
    }

    @Suspend
    void hop() {
        withContext(ThreadContextElement.of(TRACE, "outer"), () -> {
            note();
            withContext(Dispatchers.from(executor), () -> {
                delay(1);
                note();
            });
            withContext(Dispatchers.DEFAULT.plus(ThreadContextElement.of(TRACE, "inner")), () -> note());
            note();
        });
        note();
    }

    @Test
    @MachinesOnly("Thread identity")
    void aThreadLocalFollowsEveryHopAndLeavesNoTrace() throws Exception {
        Programs.onSmallStack(() -> runBlocking(DispatcherTestCoroutines.hop(this)));
        assertEquals(
                List.of(
                        "outer on small stack",
                        "outer on mine",
                        "inner on fermata-default",
                        "outer on small stack",
                        "none on small stack"),
                log);
        assertEquals("none", executor.submit(TRACE::get).get());
    }

    @Suspend
    void resumeInPlace() {
        Channel<String> channel = Channel.rendezvous();
        coroutineScope(scope -> {
            scope.launch(Dispatchers.UNCONFINED, () -> log.add(channel.receive() + " sees " + TRACE.get()));
            withContext(ThreadContextElement.of(TRACE, "sender"), () -> {
                channel.send("receiver");
                log.add("sender sees " + TRACE.get());
            });
        });
    }

    @Test
    void aCoroutineResumedInPlaceSeesOnlyItsOwnThreadLocals() {
        runBlocking(DispatcherTestCoroutines.resumeInPlace(this));
        assertEquals(List.of("receiver sees none", "sender sees sender"), log);
    }

    @Suspend
    static String blockUnderTimeout() throws InterruptedException {
        return withContext(Dispatchers.BLOCKING, () -> {
            String inner = withTimeoutOrNull(Duration.ofMillis(20), () -> {
                Thread.sleep(Long.MAX_VALUE);
                return "woke";
            });
            return inner + ", interrupted: " + Thread.currentThread().isInterrupted() + ", virtual: "
                    + Thread.currentThread().toString().startsWith("Virtual");
        });
    }

    @Test
    void cancellationInterruptsABlockingCall() throws InterruptedException {
        assertEquals(
                "null, interrupted: false, virtual: " + (Runtime.version().feature() >= 21),
                runBlocking(DispatcherTestCoroutines.blockUnderTimeout()));
    }

    @Suspend
    static String failWhenInterrupted(IOException failure) throws IOException {
        return withContext(
                Dispatchers.BLOCKING,
                () -> withTimeoutOrNull(Duration.ofMillis(5), () -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        Thread.onSpinWait();
                    }
                    throw failure;
                }));
    }

    @Test
    void onlyTheAnswerToAnInterruptCountsAsCancellation() throws IOException {
        assertNull(
                runBlocking(DispatcherTestCoroutines.failWhenInterrupted(new SocketException("Closed by interrupt"))));
        assertThrows(
                IOException.class,
                () -> runBlocking(DispatcherTestCoroutines.failWhenInterrupted(new IOException("disk full"))));
    }

    @Suspend
    void sendThroughSelect(Channel<String> channel) {
        executor.shutdown();
        log.add(select(Clause.onSend(channel, "element", () -> "sent")));
    }

    @Test
    void aSelectHearsThatItsElementWasTakenDespiteARejection() throws InterruptedException {
        Channel<String> channel = Channel.rendezvous();
        CompletableFuture<Void> future =
                future(Dispatchers.from(executor), DispatcherTestCoroutines.sendThroughSelect(this, channel));
        assertTrue(executor.awaitTermination(30, TimeUnit.SECONDS));
        assertEquals("element", channel.tryReceive());
        assertNull(future.join());
        assertEquals(List.of("sent"), log);
    }

    @Suspend
    void outliveTheExecutor(Mutex mutex) {
        try {
            executor.shutdownNow();
            mutex.lock();
            log.add("went on");
        } finally {
            nonCancellable(() -> {
                delay(1);
                log.add("finally");
            });
        }
    }

    @Test
    void aRejectedCoroutineIsCancelledAndStrandsNothing() throws InterruptedException {
        Mutex mutex = new Mutex();
        assertTrue(mutex.tryLock());
        CompletableFuture<Void> future =
                future(Dispatchers.from(executor), DispatcherTestCoroutines.outliveTheExecutor(this, mutex));
        assertTrue(executor.awaitTermination(30, TimeUnit.SECONDS));
        mutex.unlock();
        assertThrows(CancellationException.class, future::join);
        assertEquals(List.of("finally"), log);
        assertFalse(mutex.isLocked());
    }

    @Suspend
    static void spinUntilTimeout() {
        withTimeout(
                Duration.ofSeconds(30),
                () -> coroutineScope(scope -> {
                    AtomicBoolean stop = new AtomicBoolean();
                    for (int i = 0; i < 4 * Runtime.getRuntime().availableProcessors(); i++) {
                        scope.launch(() -> {
                            while (!stop.get()) {
                                yieldNow();
                            }
                        });
                    }
                    delay(50);
                    stop.set(true);
                }));
    }

    @Test
    void yieldingCoroutinesDoNotStarveTheDefaultPool() {
        assertNull(future(DispatcherTestCoroutines.spinUntilTimeout()).join());
    }
}
