package dev.fermata.it.modes;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.SequenceIterator;
import dev.fermata.SuspendSupplier;
import dev.fermata.ThreadContextElement;
import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.core.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@AsWrittenOnly
class AsWrittenTest {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    private static List<String> ownMethodsOnStack() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().equals(AsWrittenTest.class.getName()))
                        .map(frame -> frame.getMethodName().replaceFirst("\\$\\d+$", ""))
                        .skip(1)
                        .toList());
    }

    @Suspend
    private static List<String> inner() {
        delay(1);
        return ownMethodsOnStack();
    }

    @Suspend
    static List<String> outer() {
        return withTimeout(Duration.ofMinutes(1), () -> withContext(Dispatchers.BLOCKING, () -> inner()));
    }

    @Test
    void suspendingCallersAreAnOrdinaryStackThroughScopesToo() {
        assertEquals(
                List.of("inner", "lambda$outer", "lambda$outer", "outer"),
                runBlocking(AsWrittenTestCoroutines.outer()));
    }

    @Suspend
    void family() {
        threads.add(Thread.currentThread());
        coroutineScope(scope -> {
            scope.launch(() -> threads.add(Thread.currentThread()));
            Job waiting = scope.launch(() -> {
                threads.add(Thread.currentThread());
                awaitCancellation();
            });
            yieldNow();
            waiting.cancel();
        });
    }

    @Test
    void eachCoroutineHasAThreadThatEndsWithIt() {
        runBlocking(AsWrittenTestCoroutines.family(this));

        assertEquals(
                List.of(false, false, false),
                threads.stream().distinct().map(Thread::isAlive).toList());
    }

    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    @Suspend
    static List<String> users() {
        List<String> seen = new ArrayList<>();
        withContext(ThreadContextElement.of(USER, "inner").plus(Dispatchers.DEFAULT), () -> {
            delay(1);
            seen.add(USER.get());
        });
        seen.add(USER.get());
        return seen;
    }

    @Test
    void threadContextElementsGoWithTheCode() {
        assertEquals(
                List.of("inner", "outer"),
                runBlocking(ThreadContextElement.of(USER, "outer"), AsWrittenTestCoroutines.users()));
        assertNull(USER.get());
    }

    @Generator
    void endless(Yielder<Integer> out) {
        threads.add(Thread.currentThread());
        for (int i = 0; ; i++) {
            out.emit(i);
        }
    }

    @Suspend
    void forgotten() {
        threads.add(Thread.currentThread());
        Coroutines.<Void>suspendCoroutine(dropped -> {});
    }

    @Test
    @Timeout(60)
    void theThreadOfAnAbandonedGeneratorOrCoroutineEnds() throws InterruptedException {
        assertEquals(0, AsWrittenTestCoroutines.endless(this).iterator().next());
        startCoroutine(
                AsWrittenTestCoroutines.forgotten(this), Continuation.of(CoroutineContext.EMPTY, Result::getOrThrow));
        SequenceIterator<Integer> kept = AsWrittenTestCoroutines.endless(this).iterator();
        assertEquals(0, kept.next());

        for (Thread thread : threads.subList(0, 2)) {
            while (thread.isAlive()) {
                System.gc();
                thread.join(100);
            }
        }

        assertEquals(1, kept.next());
        kept.close();
        assertFalse(threads.get(2).isAlive());
    }

    private void litter() {
        assertEquals(0, AsWrittenTestCoroutines.endless(this).iterator().next());
    }

    private void awaitItsEnd() throws InterruptedException {
        while (threads.get(0).isAlive()) {
            System.gc();
            threads.get(0).join(100);
        }
    }

    @Suspend
    String userAfterLittering() throws InterruptedException {
        litter();
        withContext(ThreadContextElement.of(USER, "secret"), () -> awaitItsEnd());
        return USER.get();
    }

    @Test
    @Timeout(60)
    void anAbandonedGeneratorLeavesTheCoroutineThatDroveItAlone() throws InterruptedException {
        assertNull(runBlocking(AsWrittenTestCoroutines.userAfterLittering(this)));
    }

    @Suspend
    static int mostAtOnce(CoroutineDispatcher dispatcher) {
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        coroutineScope(scope -> {
            for (int i = 0; i < 4; i++) {
                scope.launch(dispatcher, () -> {
                    most.accumulateAndGet(running.incrementAndGet(), Math::max);
                    Thread.sleep(30);
                    running.decrementAndGet();
                });
            }
        });
        return most.get();
    }

    @Test
    void aPoolOfOneThreadStillRunsOneCoroutineAtATime() {
        ExecutorService pool = new ForkJoinPool(1);
        assertEquals(1, runBlocking(AsWrittenTestCoroutines.mostAtOnce(Dispatchers.from(pool))));
        pool.shutdown();
    }

    @Suspend
    static int runAway() {
        return coroutineScope(scope -> runAway() + 1);
    }

    @Suspend
    static int spinners() {
        AtomicBoolean stop = new AtomicBoolean();
        AtomicInteger ended = new AtomicInteger();
        ExecutorService pool = Executors.newCachedThreadPool();
        coroutineScope(scope -> {
            for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
                scope.launch(Dispatchers.from(pool), () -> {
                    while (!stop.get()) {
                        Thread.onSpinWait();
                    }
                    ended.incrementAndGet();
                });
            }
            delay(100);
            stop.set(true);
        });
        pool.shutdown();
        return ended.get();
    }

    @Test
    @Timeout(60)
    void neitherEndlessRecursionNorBusyCoroutinesHang() {
        assertThrows(StackOverflowError.class, () -> runBlocking(AsWrittenTestCoroutines.runAway()));
        assertEquals(Runtime.getRuntime().availableProcessors(), runBlocking(AsWrittenTestCoroutines.spinners()));
    }

    static final class Dial {
        @Suspend
        int bridged(int n) {
            return AsWritten.callTwin(c -> bridged(n, c));
        }

        Object bridged(int n, Continuation<? super Integer> completion) {
            return suspendCoroutine(later -> new Thread(() -> later.resume(n + 1)).start(), completion);
        }

        @Suspend
        @SuppressWarnings("DoNotCallSuggester") // A machine calls its twin.
        int unbridged(int n) {
            throw new MissingStateMachineError("Dial.unbridged");
        }

        Object unbridged(int n, Continuation<? super Integer> completion) {
            return n;
        }
    }

    @Suspend
    static int dial(boolean isBridged) {
        return isBridged ? new Dial().bridged(1) : new Dial().unbridged(1);
    }

    @Test
    void aHandWrittenTwinNeedsTheBridgeAndTheErrorSaysWhatToWrite() {
        assertEquals(2, runBlocking(AsWrittenTestCoroutines.dial(true)));
        String message = assertThrows(
                        MissingStateMachineError.class, () -> runBlocking(AsWrittenTestCoroutines.dial(false)))
                .getMessage();
        assertTrue(
                message.matches(
                        ".*At AsWrittenTest.java:\\d+ write: \\Qreturn AsWritten.callTwin(c -> unbridged(..., c));\\E"),
                message);
    }

    @Suspend
    static int twice(SuspendSupplier<Integer, RuntimeException> body) {
        return body.get() + body.get();
    }

    @Suspend
    static int throughAMachine() {
        SuspendSupplier<Integer, RuntimeException> body = () -> {
            delay(1);
            return ownMethodsOnStack().size();
        };
        return AsWritten.callTwin(c -> AsWrittenTestCoroutines.twice(body, c));
    }

    @Test
    void aMachineCanCallALambdaThatRunsAsWritten() {
        assertEquals(4, runBlocking(AsWrittenTestCoroutines.throughAMachine()));
    }
}
