package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.awaitAll;
import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.it.Programs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What can end does, and a wait that cannot is refused. */
@Timeout(60)
@SuppressWarnings("fermata:blocking-call")
class ProgressTest {
    private static final int WORKERS = Math.max(2, Runtime.getRuntime().availableProcessors());

    private final ExecutorService single = Executors.newSingleThreadExecutor();
    private final CompletableFuture<Void> release = new CompletableFuture<>();

    @AfterEach
    void stop() {
        release.complete(null);
        single.shutdown();
    }

    @Suspend
    static String neverStarts(CoroutineDispatcher busy) {
        String row = withTimeoutOrNull(Duration.ofMillis(20), () -> withContext(busy, () -> "row"));
        try {
            coroutineScope(scope -> {
                scope.launch(busy, () -> {});
                throw new IllegalArgumentException("failed");
            });
            return "returned";
        } catch (IllegalArgumentException e) {
            return row + " " + e.getMessage();
        }
    }

    @Test
    void nothingWaitsForABodyThatNeverStarted() {
        single.execute(release::join);
        assertEquals("null failed", runBlocking(ProgressTestCoroutines.neverStarts(Dispatchers.from(single))));
    }

    @Suspend
    static int relay(int turns) {
        Channel<Integer> channel = Channel.rendezvous();
        return coroutineScope(scope -> {
            scope.launch(() -> {
                for (int i = 0; i < turns; i++) {
                    yieldNow();
                    channel.send(1);
                }
            });
            int sum = 0;
            while (sum < turns) {
                sum += channel.receive();
            }
            return sum;
        });
    }

    @Test
    void anExecutorThatRunsInPlaceKeepsTheStackFlat() throws Exception {
        CoroutineDispatcher inPlace = Dispatchers.from(Runnable::run);
        for (CoroutineDispatcher dispatcher : List.of(inPlace, inPlace.limitedParallelism(1))) {
            assertEquals(
                    20_000,
                    Programs.onSmallStack(() -> future(dispatcher, ProgressTestCoroutines.relay(20_000))
                            .join()));
        }
    }

    @Suspend
    static int after(CompletableFuture<Integer> input) {
        return await(input) + 1;
    }

    @Suspend
    static int joinInside() {
        return future(Dispatchers.UNCONFINED, ProgressTestCoroutines.relay(3))
                .thenApply(n -> n)
                .join();
    }

    @Test
    void anUnconfinedCoroutineOrItsCallbackMayBlockOnAnother() {
        CompletableFuture<Integer> input = new CompletableFuture<>();
        CompletableFuture<Void> result = future(Dispatchers.UNCONFINED, ProgressTestCoroutines.after(input))
                .thenAccept(
                        n -> CompletableFuture.allOf(future(Dispatchers.UNCONFINED, ProgressTestCoroutines.relay(n)))
                                .join());
        input.complete(1);
        assertNull(result.join());
        assertEquals(
                3,
                future(Dispatchers.UNCONFINED, ProgressTestCoroutines.joinInside())
                        .join());
    }

    @Suspend
    static int meet(CompletableFuture<Void> allHere, AtomicInteger here) {
        if (here.incrementAndGet() == 2 * WORKERS) {
            allHere.complete(null);
        }
        await(allHere);
        return withContext(Dispatchers.DEFAULT, () -> 1);
    }

    @Suspend
    static List<Integer> blockEveryWorker() {
        CompletableFuture<Void> allHere = new CompletableFuture<>();
        AtomicInteger here = new AtomicInteger();
        return coroutineScope(scope -> {
            List<Deferred<Integer, RuntimeException>> all = new ArrayList<>();
            for (int i = 0; i < 2 * WORKERS; i++) {
                all.add(scope.async(
                        Dispatchers.DEFAULT, () -> runBlocking(ProgressTestCoroutines.meet(allHere, here))));
            }
            return awaitAll(all);
        });
    }

    @Test
    void runBlockingOnEveryWorkerLeavesThePoolRunning() {
        assertEquals(Collections.nCopies(2 * WORKERS, 1), runBlocking(ProgressTestCoroutines.blockEveryWorker()));
    }

    @Suspend
    static void close(RootScope scope) {
        scope.close();
    }

    @Suspend
    static void closeOnOwnThread() {
        RootScope scope = CoroutineScope.open(coroutineContext());
        scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> awaitCancellation());
        scope.close();
    }

    private static void assertRefused(String reason, Future<?> wait) {
        Throwable refusal = assertThrows(ExecutionException.class, wait::get).getCause();
        assertInstanceOf(IllegalStateException.class, refusal);
        assertTrue(refusal.getMessage().contains(reason), refusal::toString);
    }

    @Test
    void closeOnTheOnlyThreadOrInAChildIsRefused() {
        ExecutorService fixed = Executors.newFixedThreadPool(1);
        for (CoroutineDispatcher only :
                List.of(Dispatchers.from(single), Dispatchers.from(fixed), Dispatchers.DEFAULT.limitedParallelism(1))) {
            assertRefused("only thread", future(only, ProgressTestCoroutines.closeOnOwnThread()));
        }
        fixed.shutdown();
        assertRefused("only thread", single.submit(() -> runBlocking(ProgressTestCoroutines.closeOnOwnThread())));
        RootScope scope = CoroutineScope.open();
        assertRefused(
                "from within", scope.async(ProgressTestCoroutines.close(scope)).asFuture());
    }

    @Test
    void otherWaitsOnTheOnlyThreadAreRefused() {
        CoroutineDispatcher ui = Dispatchers.from(single);
        runBlocking(ui, ProgressTestCoroutines.relay(1));
        assertRefused(
                "runBlocking can never end", single.submit(() -> runBlocking(ui, ProgressTestCoroutines.relay(1))));
        assertRefused(
                "future can never end",
                single.submit(() -> future(ui, ProgressTestCoroutines.relay(1)).join()));
    }

    @Test
    void soIsOneThroughAnotherAdapterOrADependentFuture() {
        runBlocking(Dispatchers.from(single), ProgressTestCoroutines.relay(1));
        assertRefused(
                "only thread",
                single.submit(() -> future(Dispatchers.from(single), ProgressTestCoroutines.relay(1))
                        .thenApply(n -> n)
                        .join()));
    }

    @Test
    void aChildsCompletionHandlerMayCloseTheScope() {
        RootScope scope = CoroutineScope.open();
        CompletableFuture<Integer> input = new CompletableFuture<>();
        Job sibling = scope.launch(ProgressTestCoroutines.after(new CompletableFuture<>()));
        CompletableFuture<Void> closed =
                scope.async(ProgressTestCoroutines.after(input)).asFuture().thenRun(scope::close);
        input.complete(1);
        closed.join();
        assertTrue(sibling.isCompleted());

        RootScope idle = CoroutineScope.open(Dispatchers.from(task -> {}));
        Job unstarted = idle.launch(ProgressTestCoroutines.relay(1));
        unstarted.invokeOnCompletion(cause -> idle.close());
        unstarted.cancel();
        assertTrue(idle.job().isCompleted());
    }

    @Test
    void aWaitForABusyDispatcherIsNotRefused() {
        CoroutineDispatcher busy = Dispatchers.from(single);
        runBlocking(busy, ProgressTestCoroutines.relay(1));
        single.execute(release.completeOnTimeout(null, 1, TimeUnit.SECONDS)::join);
        assertEquals(1, runBlocking(busy, ProgressTestCoroutines.relay(1)));
    }

    @Test
    void norIsOneOnAPoolWhoseOtherThreadIsBusy() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CoroutineDispatcher opaque = Dispatchers.from(task -> pool.execute(task));
        pool.execute(release.completeOnTimeout(null, 1, TimeUnit.SECONDS)::join);
        runBlocking(opaque, ProgressTestCoroutines.relay(1));
        assertEquals(
                1,
                pool.submit(() -> runBlocking(opaque, ProgressTestCoroutines.relay(1)))
                        .get());
        pool.shutdown();
    }

    @Suspend
    static int mostAtOnce(CoroutineDispatcher limited) {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CyclicBarrier three = new CyclicBarrier(3);
        coroutineScope(scope -> {
            for (int i = 0; i < 30; i++) {
                scope.launch(limited, () -> {
                    most.accumulateAndGet(running.incrementAndGet(), Math::max);
                    three.await();
                    running.decrementAndGet();
                });
            }
        });
        return most.get();
    }

    @Test
    void aLimitedDispatcherUsesAllItsPlacesAndNoMore() {
        assertEquals(3, runBlocking(ProgressTestCoroutines.mostAtOnce(Dispatchers.BLOCKING.limitedParallelism(3))));
        assertThrows(IllegalArgumentException.class, () -> Dispatchers.DEFAULT.limitedParallelism(0));
    }
}
