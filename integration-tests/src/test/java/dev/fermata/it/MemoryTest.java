package dev.fermata.it;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.withTimeout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Coroutines;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.it.modes.MachinesOnly;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MemoryTest {
    private final List<Continuation<Void>> parked = new ArrayList<>();
    private final List<Boolean> seen = new ArrayList<>();
    private WeakReference<Object> watched;

    @Suspend
    void park() {
        Coroutines.<Void>suspendCoroutine(parked::add);
    }

    private Object watchedObject() {
        Object object = new Object();
        watched = new WeakReference<>(object);
        return object;
    }

    @Suspend
    void usesThenWaits() {
        Object big = watchedObject();
        park();
        seen.add(big != null);
        park();
        seen.add(true);
    }

    @Test
    @MachinesOnly("A dead local may stay on the stack")
    void aLocalIsKeptWhileItIsLiveAndNoLonger() {
        startCoroutine(
                MemoryTestCoroutines.usesThenWaits(this), Continuation.of(CoroutineContext.EMPTY, Result::getOrThrow));
        assertFalse(Programs.isCollected(watched));
        parked.get(0).resume(null);
        assertTrue(Programs.isCollected(watched));
        assertEquals(List.of(true), seen);
    }

    @Suspend
    void ignores(Object argument) {
        park();
    }

    @Suspend
    void passesOn() {
        Object big = watchedObject();
        park();
        ignores(big);
        seen.add(true);
    }

    @Test
    @MachinesOnly("A dead local may stay on the stack")
    void anArgumentIsNotKeptDuringTheLastCallThatUsesIt() {
        startCoroutine(
                MemoryTestCoroutines.passesOn(this), Continuation.of(CoroutineContext.EMPTY, Result::getOrThrow));
        parked.get(0).resume(null);
        assertTrue(Programs.isCollected(watched));
        assertEquals(List.of(), seen);
    }

    @Suspend
    void callee() {
        Object big = watchedObject();
        park();
        seen.add(big != null);
    }

    @Suspend
    void caller() {
        callee();
        seen.add(Programs.isCollected(watched));
    }

    @Test
    void aFinishedCalleeLetsGoWhileItsCallerRuns() {
        startCoroutine(MemoryTestCoroutines.caller(this), Continuation.of(CoroutineContext.EMPTY, Result::getOrThrow));
        parked.get(0).resume(null);
        assertEquals(List.of(true, true), seen);
    }

    @Suspend
    static int churn() {
        int[] done = {0};
        CompletableFuture<Void> never = new CompletableFuture<>();
        Channel<String> silent = Channel.rendezvous();
        coroutineScope(scope -> {
            for (int i = 0; i < 2_000_000; i++) {
                scope.launch(() -> done[0]++).join();
                withTimeout(Duration.ofDays(1), () -> done[0]++);
            }
            Deferred<Void, RuntimeException> pending = scope.async(() -> await(never));
            for (int i = 0; i < 500_000; i++) {
                Job sleeper = scope.launch(
                        CoroutineContext.EMPTY,
                        CoroutineStart.UNDISPATCHED,
                        () -> select(
                                Clause.onReceive(silent, text -> 0),
                                Clause.onAwait(pending, none -> 0),
                                Clause.onTimeout(Duration.ofDays(1), () -> 0)));
                sleeper.cancel();
                sleeper.join();
            }
            never.complete(null);
        });
        return done[0];
    }

    public static void main(String[] arguments) {
        System.out.println(runBlocking(MemoryTestCoroutines.churn()));
        // Work that is still pending on each of the runtime's threads must not keep the JVM alive.
        CoroutineScope scope = CoroutineScope.open();
        scope.launch(Dispatchers.BLOCKING, () -> Thread.sleep(Long.MAX_VALUE));
        scope.launch(() -> Thread.sleep(Long.MAX_VALUE));
    }

    @Test
    @MachinesOnly("It starts a JVM of its own")
    @Timeout(120)
    void finishedChildrenAndUnfiredTimersLeaveNothingBehind() throws Exception {
        Programs.Run run = Programs.tool(
                Path.of("."),
                "java",
                "-Xmx32m",
                "-cp",
                System.getProperty("java.class.path"),
                MemoryTest.class.getName());
        assertEquals(new Programs.Run(0, "4000000"), run);
    }
}
