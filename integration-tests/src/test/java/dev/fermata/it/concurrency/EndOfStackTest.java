package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.*;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.*;
import dev.fermata.flow.Broadcast;
import dev.fermata.flow.LiveValue;
import dev.fermata.flow.WhenFull;
import dev.fermata.it.Programs;
import dev.fermata.it.modes.MachinesOnly;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each public operation that wakes a coroutine either overflows before it changes anything, or finishes. It is tried with
 * ever more stack until it returns: as the first thing that a JVM does, and again once the JVM is warm.
 */
@MachinesOnly("It starts JVMs of its own")
class EndOfStackTest {
    enum Operation {
        CANCEL_JOB,
        START_JOB,
        LAUNCH,
        CANCEL_FUTURE,
        RESUME,
        RESUME_CANCELLABLE,
        FAIL_CANCELLABLE,
        CANCEL_CONTINUATION,
        TRY_SEND,
        TRY_RECEIVE,
        CLOSE_CHANNEL,
        CANCEL_CHANNEL,
        RELEASE,
        UNLOCK,
        SHUT_DOWN,
        CLOSE_SCOPE,
        BROADCAST,
        CLOSE_BROADCAST,
        SET_LIVE_VALUE
    }

    /** One coroutine that waits, and all that could wake it. */
    static final class Scene {
        final Operation operation;
        final RootScope scope;
        final Channel<String> channel = Channel.rendezvous();
        final Semaphore semaphore = new Semaphore(1);
        final Mutex mutex = new Mutex();
        final Broadcast<String> broadcast = new Broadcast<>(1, WhenFull.WAIT);
        final LiveValue<String> live = new LiveValue<>("old");
        final CountDownLatch woken = new CountDownLatch(1);
        final Block<Void, RuntimeException> body = EndOfStackTest_SceneCoroutines.sleep(this);
        Continuation<String> plain;
        CancellableContinuation<String> cancellable;
        Job job;
        CompletableFuture<?> future;

        Scene(Operation operation, CoroutineDispatcher dispatcher) {
            this.operation = operation;
            this.scope = CoroutineScope.open(dispatcher.plus((FailureHandler) (context, failure) -> {
                if (failure instanceof Error) {
                    failure.printStackTrace();
                }
            }));
        }

        @Suspend
        void sleep() {
            try {
                switch (operation) {
                    case START_JOB, LAUNCH -> {}
                    case RESUME -> Coroutines.<String>suspendCoroutine(c -> plain = c);
                    case TRY_SEND, CLOSE_CHANNEL -> channel.receiveOrNull();
                    case TRY_RECEIVE, CANCEL_CHANNEL -> channel.send("element");
                    case RELEASE -> semaphore.acquire();
                    case UNLOCK -> mutex.lock();
                    case BROADCAST, CLOSE_BROADCAST -> broadcast.flow().take(1).toList();
                    case SET_LIVE_VALUE -> live.flow().take(2).toList();
                    default ->
                        Coroutines.<String>suspendCancellableCoroutine(c -> {
                            cancellable = c;
                            c.invokeOnCancellation(cause -> {});
                        });
                }
            } finally {
                woken.countDown();
            }
        }

        void operate() {
            switch (operation) {
                case CANCEL_JOB -> job.cancel();
                case START_JOB -> job.start();
                case LAUNCH -> job = scope.launch(body);
                case CANCEL_FUTURE -> future.cancel(true);
                case RESUME -> plain.resume("value");
                case RESUME_CANCELLABLE -> cancellable.resume("value");
                case FAIL_CANCELLABLE -> cancellable.resumeWithException(new IllegalArgumentException());
                case CANCEL_CONTINUATION -> cancellable.cancel();
                case TRY_SEND -> channel.trySend("element");
                case TRY_RECEIVE -> channel.tryReceive();
                case CLOSE_CHANNEL -> channel.close();
                case CANCEL_CHANNEL -> channel.cancel();
                case RELEASE -> semaphore.release();
                case UNLOCK -> mutex.unlock();
                case SHUT_DOWN -> future = scope.shutdown(Duration.ZERO);
                case CLOSE_SCOPE -> scope.close();
                case BROADCAST -> broadcast.trySend("element");
                case CLOSE_BROADCAST -> broadcast.close();
                case SET_LIVE_VALUE -> live.set("new");
            }
        }

        @SuppressWarnings("InfiniteRecursion")
        void operateAtTheEnd(int depth) {
            try {
                operateAtTheEnd(depth + 1);
            } catch (StackOverflowError e) {
                if (depth % 16 != 0) {
                    throw e; // Each overflow takes the JVM a millisecond.
                }
                operate();
            }
        }

        boolean wakes(boolean atTheEnd) throws Exception {
            semaphore.tryAcquire();
            mutex.tryLock();
            if (operation != Operation.LAUNCH) {
                CoroutineStart start =
                        operation == Operation.START_JOB ? CoroutineStart.LAZY : CoroutineStart.UNDISPATCHED;
                job = scope.launch(CoroutineContext.EMPTY, start, body);
                future = operation == Operation.CANCEL_FUTURE ? job.asFuture() : null;
            }
            if (atTheEnd) {
                Programs.onSmallStack(() -> {
                    operateAtTheEnd(0);
                    return null;
                });
            } else {
                operate();
            }
            CountDownLatch ended = new CountDownLatch(1);
            job.invokeOnCompletion(cause -> ended.countDown());
            return woken.await(Integer.getInteger("patience", 20), TimeUnit.SECONDS)
                    && ended.await(Integer.getInteger("patience", 20), TimeUnit.SECONDS);
        }

        public static void main(String[] arguments) throws Exception {
            Operation operation = Operation.valueOf(arguments[0]);
            ExecutorService executor = Executors.newSingleThreadExecutor();
            List<CoroutineDispatcher> dispatchers = List.of(
                    Dispatchers.DEFAULT, Dispatchers.from(executor), Dispatchers.BLOCKING, Dispatchers.UNCONFINED);
            for (int round = 0; round < 2; round++) {
                for (CoroutineDispatcher dispatcher : dispatchers) {
                    check(new Scene(operation, dispatcher).wakes(true), dispatcher + " in round " + round);
                }
                for (int i = 0; i < 1_000 && round == 0; i++) {
                    check(new Scene(operation, Dispatchers.UNCONFINED).wakes(false), "warming up");
                }
            }
            System.exit(0);
        }

        private static void check(boolean wakes, String where) {
            if (!wakes) {
                System.out.println("The wake-up was lost: " + where);
                System.exit(1);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void noWakeUpIsLost(Operation operation, @TempDir Path folder) throws Exception {
        assertEquals(
                new Programs.Run(0, ""),
                Programs.tool(
                        folder,
                        "java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Scene.class.getName(),
                        operation.name()));
    }
}
