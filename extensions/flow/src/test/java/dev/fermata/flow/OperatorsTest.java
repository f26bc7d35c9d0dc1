package dev.fermata.flow;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.RetryPolicy;
import dev.fermata.ThreadContextElement;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the random pipelines cannot show: times, and the order in which side-by-side work ends. */
@ExtendWith(FermataExtension.class)
class OperatorsTest extends Script {
    @Test
    @Suspend
    void debounceGivesWhatSilenceFollows(VirtualTime time) {
        Duration quiet = ofMillis(50);
        assertEquals(
                "40@90 100@150 210@220 end@220",
                timeline(at(10, 40, 100, 200, 210, 220).debounce(quiet), time));
        assertEquals("10@20 IOException@20", timeline(at(10, -20).debounce(quiet), time));
    }

    @Test
    @Suspend
    void sampleGivesTheNewestOfEachPeriod(VirtualTime time) {
        Duration period = ofMillis(100);
        assertEquals(
                "90@100 250@300 310@320 end@320",
                timeline(at(10, 90, 250, 310, 320).sample(period), time));
        assertEquals("10@20 IOException@20", timeline(at(10, -20).sample(period), time));
    }

    @Test
    @Suspend
    void aChunkIsGivenWhenFullOrOldOrLast(VirtualTime time) {
        Duration age = ofMillis(100);
        assertEquals(
                "[10, 20, 30]@30 [40, 139]@140 [500]@550 end@550",
                timeline(at(10, 20, 30, 40, 139, 500, 550).chunked(3, age), time));
        assertEquals("[10]@20 IOException@20", timeline(at(10, -20).chunked(3, age), time));
    }

    @Test
    @Suspend
    void timeoutCountsOnlyTheWait(VirtualTime time) {
        Duration limit = ofMillis(50);
        assertEquals(
                "40@40 80@80 TimedOutException@130",
                timeline(at(40, 80, 200, 200).timeout(limit), time));
        assertEquals(
                "40@140 80@280 end@280", timeline(at(40, 80, 80).timeout(limit).onEach(n -> delay(100)), time));
        assertNull(
                withTimeoutOrNull(ofMillis(10), () -> at(40, 40).timeout(limit).toList()));
    }

    @Test
    @Suspend
    void bufferOverlapsAndConflateSkips(VirtualTime time) {
        Flow<Integer> source = at(10, 20, 30, 40, 40);
        assertEquals(
                "10@35 20@60 30@85 40@110 end@110", timeline(source.buffer(4).onEach(n -> delay(25)), time));
        assertEquals("10@35 30@60 40@85 end@85", timeline(source.conflate().onEach(n -> delay(25)), time));
    }

    @Test
    @Suspend
    void aBufferBoundsHowFarTheProducerIsAhead() {
        numbers("p", 100).buffer(2).take(1).collect(n -> delay(10));
        assertEquals(List.of("p1", "p2", "p3", "p4", "p closed"), log);
    }

    @Test
    @Suspend
    void twoFlowsAreCombined(VirtualTime time) {
        Flow<Integer> a = at(10, 30, 50, 60);
        Flow<Integer> b = at(20, 25, 55);
        assertEquals("10@10 20@20 25@25 30@30 50@50 end@60", timeline(Flow.merge(a, b), time));
        assertEquals("10@10 30@30 50@50 20@80 25@85 end@115", timeline(Flow.concat(a, b), time));
        assertEquals("10+20@20 30+25@30 end@55", timeline(a.zip(b, (x, y) -> x + "+" + y), time));
        assertEquals(
                "10+20@20 10+25@25 30+25@30 50+25@50 end@60",
                timeline(a.combineLatest(b, (x, y) -> x + "+" + y), time));
        assertEquals("IOException@5", timeline(a.zip(at(-5), (x, y) -> x), time));
        assertEquals("10@10 IOException@15", timeline(Flow.merge(a, at(-15)), time));
    }

    @Test
    @Suspend
    void switchMapCancelsTheOlderFlow(VirtualTime time) {
        Flow<String> flow = at(10, 35, 36).switchMap(n -> at(10, 20, 30, 30).map(m -> n + "." + m));
        assertEquals("10.10@20 10.20@30 35.10@45 35.20@55 35.30@65 end@65", timeline(flow, time));
    }

    @Test
    @Suspend
    void aTimeoutInAnInnerFlowIsNotSwallowed(VirtualTime time) {
        Flow<Integer> late = at(100, 100).timeout(ofMillis(5));
        for (Flow<Integer> outer : List.of(
                Flow.merge(late, at(50)),
                late.buffer(1),
                Flow.of(1).switchMap(n -> late),
                Flow.of(1).flatMap(n -> late),
                Flow.of(1).mapConcurrent(2, n -> late.first()),
                late.zip(at(50), (x, y) -> x))) {
            assertEquals("TimedOutException@5", timeline(outer, time));
        }
    }

    @Suspend
    static int after(int millis) throws IOException {
        delay(Math.abs(millis));
        if (millis < 0) {
            throw new IOException();
        }
        return millis;
    }

    @Test
    @Suspend
    void mapConcurrentKeepsOrderAndItsLimit(VirtualTime time) {
        Flow<Integer> waits = Flow.of(30, 10, 15, 1);
        assertEquals("30@30 10@30 15@45 1@45 end@45", timeline(waits.mapConcurrent(2, n -> after(n)), time));
        assertEquals("10@10 15@25 1@26 30@30 end@30", timeline(waits.mapConcurrentUnordered(2, n -> after(n)), time));
    }

    @Test
    @Suspend
    void aFailingCallCancelsTheOthersAndAFailingUpstreamDoesNot(VirtualTime time) {
        assertEquals("5@5 IOException@10", timeline(Flow.of(5, 99, 1, -10).mapConcurrent(9, n -> after(n)), time));
        assertEquals("10@60 IOException@60", timeline(at(10, -20).mapConcurrent(9, n -> after(50) / 50 * n), time));
    }

    @Test
    @Suspend
    void aCallThatEndsQuietlyLeavesNoSilentGap() {
        Flow<Integer> flow = Flow.of(1, 2).mapConcurrent(2, n -> suspendCancellableCoroutine(c -> c.cancel()));
        assertFails(CancellationException.class, () -> flow.toList());
    }

    @Test
    @Suspend
    void failuresAreRetriedRecoveredAndObserved(VirtualTime time) {
        Flow<Integer> flow = at(10, -20)
                .retry(RetryPolicy.attempts(2).backOff(ofMillis(100), ofMillis(100)))
                .onCompletion(cause -> log.add(cause.getMessage()))
                .recover(failure -> Flow.of(-1))
                .onCompletion(cause -> log.add("then " + cause));
        assertEquals("10@10 10@130 -1@140 end@140", timeline(flow, time));
        assertEquals(List.of("at 20", "then null"), log);
    }

    @Test
    @Suspend
    void onCompletionFollowsTheCleanUpOfAnUpstreamThatWasLeft() {
        numbers("p", 5)
                .onCompletion(cause -> {
                    delay(1);
                    log.add("left " + (cause instanceof CancellationException));
                })
                .first();
        assertEquals(List.of("p1", "p closed", "left true"), log);
    }

    @Generator
    void stubborn(String answer, Emitter<Integer> out) {
        log.add("started");
        try {
            for (int i = 0; ; i++) {
                out.emit(i);
            }
        } catch (CancellationException e) {
            switch (answer) {
                case "wraps" -> throw new IllegalStateException(e);
                case "replaces" -> throw new CancellationException("mine");
                default -> nonCancellable(() -> out.emit(-1));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"wraps", "replaces", "goes on"})
    @Suspend
    void aStubbornProducerIsStopped(String answer) {
        Flow<Integer> source = OperatorsTestCoroutines.stubborn(this, answer);
        Flow<Integer> guarded = source.retry(RetryPolicy.attempts(3)).recover(failure -> Flow.of(-2));
        assertEquals(List.of(0, 1), guarded.take(2).toList());
        assertEquals(List.of(0, 1), guarded.buffer(1).take(2).toList());
        assertEquals(List.of(0, 1), Flow.of(7, 8).zip(guarded, (a, b) -> b).toList());
        assertEquals(3, log.size());
    }

    @Test
    @Suspend
    void aFailureThatTheConsumerNeverReachedIsReported() {
        FailureHandler handler = (context, failure) -> log.add(failure.getMessage());
        Flow<Integer> flow = at(1, -2).buffer(4).take(1).onEach(n -> delay(10));
        assertEquals(List.of(1), withContext(handler, () -> flow.toList()));
        assertEquals(List.of("at 2"), log);
    }

    @Test
    @Suspend
    void runOnMovesOnlyWhatStandsBeforeIt() {
        ExecutorService other = Executors.newSingleThreadExecutor();
        ThreadContextElement marker = ThreadContextElement.of(PLACE, "there");
        Flow<String> moved = Flow.of(1, 2)
                .map(n -> PLACE.get())
                .runOn(Dispatchers.from(other).plus(marker));
        for (Flow<String> flow : List.of(moved, moved.buffer(1))) {
            assertEquals(
                    List.of("there null", "there null"),
                    flow.map(s -> s + " " + PLACE.get()).toList());
        }
        other.shutdown();
        assertFails(RuntimeException.class, () -> moved.toList());
        assertFails(RuntimeException.class, () -> moved.buffer(1).toList());
    }

    private static final ThreadLocal<String> PLACE = new ThreadLocal<>();

    @Test
    void aWrongArgumentIsRefusedAtOnce() {
        Flow<Integer> flow = Flow.of(1);
        for (Executable wrong : List.<Executable>of(
                () -> flow.take(-1),
                () -> flow.buffer(-1),
                () -> flow.mapConcurrent(0, n -> n),
                () -> flow.chunked(0, ofMillis(1)),
                () -> flow.debounce(Duration.ZERO))) {
            assertTrue(assertThrows(IllegalArgumentException.class, wrong)
                    .getMessage()
                    .contains("must be"));
        }
    }

    @Suspend
    static int wrapping(int millis) {
        try {
            delay(millis);
            return millis;
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Test
    @Suspend
    void aFunctionMayWrapItsCancellation(VirtualTime time) {
        assertEquals(
                "1@1 end@1",
                timeline(Flow.of(1, 50, 60).mapConcurrent(4, n -> wrapping(n)).take(1), time));
        assertEquals("20@40 end@40", timeline(at(15, 20, 20).switchMap(n -> Flow.of(wrapping(n))), time));
        assertEquals(
                "TimedOutException@5",
                timeline(Flow.of(50).flatMap(n -> Flow.of(wrapping(n))).timeout(ofMillis(5)), time));
    }

    @Test
    @Suspend
    void switchMapDiscardsTheElementThatWaitsForACleanUp() {
        Flow<Integer> flow =
                Flow.of("a", "b").switchMap(name -> numbers(name, 9)).onDiscard(String.class, log::add);
        assertEquals(1, flow.first());
        assertTrue(log.contains("b") && !log.contains("b1"), log::toString);
    }

    @Test
    @Suspend
    void conflateLetsTheReaderInOnOneThread() {
        Iterable<Integer> endless = () -> Stream.iterate(0, n -> n + 1).iterator();
        assertTrue(Flow.from(endless).conflate().first() < 10_000);
    }
}
