package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.mayThrow;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Channel;
import dev.fermata.CoroutineLocal;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.test.FermataExtension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What must not show when a consumer runs on its generator's stack, or one generator within another. */
@ExtendWith(FermataExtension.class)
class PushTest extends Script {
    private static final CoroutineLocal<String> WHO = new CoroutineLocal<>();

    @Generator
    void setting(String name, Flow<Integer> rest, Emitter<Integer> out) {
        log.add(name + " begins as " + WHO.get());
        WHO.set(name);
        out.emit(1);
        out.emitAll(rest);
        out.emit(2);
        log.add(name + " ends as " + WHO.get());
    }

    @Test
    @Suspend
    void eachKeepsItsOwnValues() {
        WHO.set("reader");
        PushTestCoroutines.setting(this, "outer", PushTestCoroutines.setting(this, "inner", Flow.of(0)))
                .collect(n -> WHO.set(WHO.get() + n));
        assertEquals("reader11022", WHO.get());
        assertEquals(
                List.of(
                        "outer begins as reader",
                        "inner begins as outer",
                        "inner ends as inner",
                        "outer ends as outer"),
                log);
    }

    @Generator
    static void within(CoroutineContext context, Emitter<Integer> out) {
        withContext(context, () -> out.emitAll(Flow.of(1, 2).flatMap(n -> PushTestCoroutines.twice(n))));
    }

    @Generator
    static void twice(int n, Emitter<Integer> out) {
        out.emit(n);
        out.emit(n);
    }

    @Test
    @Tag("machines")
    void theConsumerStaysOnItsThread() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        for (CoroutineContext context : List.of(Dispatchers.DEFAULT, Dispatchers.BLOCKING, Dispatchers.UNCONFINED)) {
            runBlocking(FlowCoroutines.collect(
                    PushTestCoroutines.within(context), n -> threads.add(Thread.currentThread())));
        }
        assertEquals(Set.of(Thread.currentThread()), threads);
    }

    @Test
    @Suspend
    void aCancelledConsumerLetsTheGeneratorFetchNoMore() {
        assertFails(
                CancellationException.class,
                () -> coroutineScope(scope -> {
                    numbers("p", 9).collect(n -> scope.job().cancel());
                }));
        assertEquals(List.of("p1", "p closed"), log);
    }

    @Generator
    void guarding(Flow<Integer> inner, Emitter<Integer> out) {
        try {
            nonCancellable(() -> out.emitAll(inner));
            log.add("went on");
        } catch (RuntimeException e) {
            log.add(e instanceof CancellationException ? "cancelled" : e.toString());
            throw e;
        }
    }

    @Generator
    static void swallowing(Emitter<Integer> out) {
        try {
            out.emit(1);
        } catch (CancellationException ignored) {
            Coroutines.awaitCancellation();
        }
    }

    @Test
    @Suspend
    void anOuterGeneratorSeesOnlyThatItsConsumerLeft() {
        assertEquals(
                1,
                PushTestCoroutines.guarding(this, PushTestCoroutines.swallowing())
                        .first());
        Flow<Integer> failing = PushTestCoroutines.guarding(this, LoopTestCoroutines.failingToCleanUp());
        assertEquals(
                "clean-up",
                assertFails(IOException.class, () -> failing.first()).getMessage());
        assertEquals(List.of("cancelled", "cancelled"), log);
    }

    @Generator
    static void lending(List<Emitter<Integer>> lent, Emitter<Integer> out) {
        lent.add(out);
    }

    @Generator
    static void borrowing(Emitter<Integer> out) {
        List<Emitter<Integer>> lent = new ArrayList<>();
        out.emitAll(PushTestCoroutines.lending(lent));
        lent.get(0).emit(1);
    }

    @Test
    @Suspend
    void theEmitterOfANestedGeneratorEndsWithIt() {
        assertFails(
                IllegalStateException.class,
                () -> PushTestCoroutines.borrowing().toList());
    }

    @Generator
    static void who(Emitter<String> out) {
        out.emit(WHO.get());
    }

    @Test
    @Suspend
    void whatFlatMapRunsSharesItsConsumersValues() {
        Flow<String> who = PushTestCoroutines.who();
        Flow<String> flow = Flow.concat(who, Flow.of(0).map(n -> WHO.get()), who.onEach(name -> delay(1)), who);
        WHO.set("a");
        flow.collect(name -> WHO.set(name + "+"));
        for (String name : flow.each()) {
            WHO.set(name + "-");
        }
        assertEquals("a++++----", WHO.get());
    }

    @Test
    @Suspend
    void concatHandsOnWhatItReceivedBeforeACancellation() {
        Channel<String> inbox = Channel.rendezvous();
        coroutineScope(scope -> {
            Job reader = scope.launch(() -> Flow.concat(Flow.from(inbox)).collect(log::add));
            delay(1);
            inbox.send("a");
            reader.cancel();
        });
        assertEquals(List.of("a"), log);
    }

    @Generator
    static void farewell(Emitter<Integer> out) {
        try {
            out.emit(1);
            Coroutines.awaitCancellation();
        } finally {
            nonCancellable(() -> out.emit(-1));
        }
    }

    @Generator
    static void limited(Emitter<Integer> out) {
        assertFails(
                TimedOutException.class,
                () -> withTimeout(ofMillis(5), () -> out.emitAll(PushTestCoroutines.farewell())));
        out.emit(2);
    }

    @Test
    @Suspend
    void aCancelledEmitAllPassesNothingOn() {
        assertEquals(List.of(1, 2), PushTestCoroutines.limited().toList());
    }

    @Generator
    static void forgiving(Emitter<Integer> out) {
        try {
            mayThrow(IOException.class);
            out.emitAll(LoopTestCoroutines.failingToCleanUp());
        } catch (IOException ignored) {
            // It is meant for a failure of the work.
        }
    }

    @Test
    @Suspend
    void aCancellationKeepsAFailureOfTheCleanUpFromAnOuterCatch() {
        assertFails(
                IOException.class,
                () -> coroutineScope(scope -> {
                    PushTestCoroutines.forgiving().collect(n -> scope.job().cancel());
                }));
    }

    @Test
    @Suspend
    void takeNoticesACancellationDuringItsLastElement() {
        assertFails(
                CancellationException.class,
                () -> coroutineScope(scope -> {
                    Flow.of(1, 2).take(1).collect(n -> scope.job().cancel());
                }));
    }
}
