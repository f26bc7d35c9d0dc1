package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.SuspendRunnable;
import dev.fermata.ThreadContextElement;
import dev.fermata.TimedOutException;
import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class SourcesTest extends Script {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();

    @Suspend
    static void helper(Emitter<String> out) {
        out.emit("helper " + USER.get());
    }

    @Generator
    static void everywhere(Emitter<String> out) {
        helper(out);
        withTimeout(ofSeconds(1), () -> out.emit("timeout"));
        withContext(ThreadContextElement.of(USER, "inner").plus(Dispatchers.DEFAULT), () -> {
            helper(out);
            helper(out);
        });
        helper(out);
        out.emit(null);
    }

    @Test
    @Suspend
    void helpersAndBuildersMayEmitAndEachSideKeepsItsContext() {
        withContext(ThreadContextElement.of(USER, "outer"), () -> {
            for (String text : SourcesTestCoroutines.everywhere().each()) {
                log.add(text + "/" + USER.get());
            }
        });
        assertEquals(
                "helper outer/outer timeout/outer helper inner/outer helper inner/outer helper outer/outer null/outer",
                String.join(" ", log));
    }

    @Generator
    static void impatient(Emitter<Integer> out) {
        withTimeout(ofMillis(10), () -> {
            out.emit(1);
            out.emit(2);
        });
    }

    @Test
    @Suspend
    void aProducersTimeoutDoesNotCancelTheConsumer() {
        assertFails(
                TimedOutException.class,
                () -> SourcesTestCoroutines.impatient().collect(n -> {
                    delay(50);
                    log.add("done " + n);
                }));
        assertEquals(List.of("done 1"), log);
    }

    @Generator
    static void leaking(List<Emitter<Integer>> leaked, boolean launches, Emitter<Integer> out) {
        leaked.add(out);
        out.emit(0);
        if (launches) {
            coroutineScope(scope -> {
                scope.launch(() -> out.emit(1));
            });
        }
    }

    @Test
    @Suspend
    void emitIsRefusedFromElsewhereAndAfterwards() {
        List<Emitter<Integer>> leaked = new ArrayList<>();
        Flow<Integer> launching = SourcesTestCoroutines.leaking(leaked, true);
        assertRefused("another coroutine", () -> launching.toList());
        assertRefused("had ended", () -> leaked.get(0).emit(1));
        assertRefused(
                "another coroutine",
                () -> SourcesTestCoroutines.leaking(leaked, false)
                        .collect(n -> leaked.get(1).emit(1)));
    }

    @Suspend
    static void assertRefused(String why, SuspendRunnable<?> code) {
        String message = assertFails(IllegalStateException.class, code).getMessage();
        assertTrue(message.contains(why), message);
    }

    @Test
    @Suspend
    void severalCoroutinesProduce(VirtualTime time) {
        Flow<Integer> flow = Flow.produce(
                0,
                channel -> coroutineScope(scope -> {
                    for (int step : List.of(20, 30)) {
                        scope.launch(() -> {
                            try {
                                for (int i = 1; i <= 2; i++) {
                                    delay(step);
                                    channel.send(step * i);
                                }
                            } finally {
                                log.add("ended " + step);
                            }
                        });
                    }
                }));
        assertEquals("20@20 30@30 40@40 60@60 end@60", timeline(flow, time));
        log.clear();
        assertEquals("20@20 end@20", timeline(flow.take(1), time));
        assertEquals(Set.of("ended 20", "ended 30"), Set.copyOf(log));
    }

    @Suspend
    static void sendTwo(Channel<Integer> channel) throws IOException {
        channel.send(1);
        channel.send(2);
        throw new IOException();
    }

    @Test
    @Suspend
    void aProducersFailureFollowsItsElements(VirtualTime time) {
        assertEquals(
                "1@0 2@0 IOException@0",
                timeline(Flow.<Integer>produceBlock(8, c -> SourcesTestCoroutines.sendTwo(c)), time));
    }

    @Test
    @Suspend
    void aCallbackIsRemovedAndWhatItLeftIsHandedOn() {
        Flow<String> flow = Flow.<String>fromCallback(2, WhenFull.WAIT, channel -> {
                    log.add(channel.trySend("a") + " " + channel.trySend("b") + " " + channel.trySend("c"));
                    channel.close(new IOException("unreached"));
                    return () -> log.add("removed");
                })
                .onDiscard(String.class, left -> log.add("discarded " + left));
        FailureHandler handler = (context, failure) -> log.add(failure.getMessage());
        assertEquals("a", withContext(handler, () -> flow.first()));
        assertEquals(List.of("true true false", "removed", "discarded b", "unreached"), log);
    }

    @Test
    @Suspend
    void aTickerKeepsItsRateAndSkipsForASlowConsumer(VirtualTime time) {
        Flow<Long> ticks = Flow.ticker(ofMillis(100)).take(3);
        assertEquals("0@130 1@230 2@330 end@330", timeline(ticks.onEach(tick -> delay(30)), time));
        assertEquals("0@330 2@560 4@790 end@790", timeline(ticks.onEach(tick -> delay(230)), time));
    }

    @Generator
    void letters(Yielder<String> out) {
        try {
            out.emit("a");
            out.emit("b");
        } finally {
            log.add("closed");
        }
    }

    @Test
    @Suspend
    void aSequenceIsClosed() {
        assertEquals("a", Flow.from(SourcesTestCoroutines.letters(this)).first());
        assertEquals(List.of("closed"), log);
    }

    @Generator
    static void nested(int depth, Emitter<Integer> out) {
        if (depth == 0) {
            out.emitAll(Flow.of(1, 2, 3));
        } else {
            out.emitAll(SourcesTestCoroutines.nested(depth - 1));
        }
    }

    @Test
    @Suspend
    void generatorsNestToAnyDepth() {
        int depth = Boolean.getBoolean("fermata.asWritten") ? 120 : 20_000;
        assertEquals(List.of(1, 2), SourcesTestCoroutines.nested(depth).take(2).toList());
    }

    @Suspend
    static int slowSquare(int n) {
        delay(1);
        return n * n;
    }

    @Test
    void plainCodeBuildsAndStartsAPipeline() {
        Flow<Integer> squares = Flow.of(1, 2, 3).mapBlock(n -> SourcesTestCoroutines.slowSquare(n));
        assertEquals(List.of(1, 4, 9), runBlocking(FlowCoroutines.toList(squares)));
        assertEquals(1, runBlocking(FlowCoroutines.first(squares)));
        assertEquals(14, runBlocking(FlowCoroutines.reduce(squares, 0, Integer::sum)));
        runBlocking(FlowCoroutines.collect(
                squares.mapConcurrentBlock(2, SourcesTestCoroutines::slowSquare), n -> log.add("" + n)));
        assertEquals(List.of("1", "16", "81"), log);
        Flow<Integer> unordered = squares.mapConcurrentUnorderedBlock(2, SourcesTestCoroutines::slowSquare);
        assertEquals(Set.of(1, 16, 81), Set.copyOf(runBlocking(FlowCoroutines.toList(unordered))));
        assertThrows(NoSuchElementException.class, () -> runBlocking(FlowCoroutines.first(Flow.of())));
    }

    @Suspend
    static void leaveBusyProducers() {
        Flow<Integer> busy = Flow.produce(1, channel -> {
            while (true) {
                channel.send(1);
            }
        });
        for (int i = 0; i < 1_500; i++) {
            assertEquals(i % 7, Flow.merge(busy, busy).take(i % 7).toList().size());
        }
    }

    @Test
    @Tag("machines")
    void aProducerThatIsLeftIsCancelledBeforeItsChannel() {
        runBlocking(Dispatchers.DEFAULT, SourcesTestCoroutines.leaveBusyProducers());
    }

    @Test
    @Suspend
    void aFailureThatAlsoClosedTheChannelComesOnce(VirtualTime time) {
        IOException failure = new IOException();
        Flow<Integer> flow = Flow.produce(1, channel -> {
            channel.close(failure);
            throw failure;
        });
        assertEquals("IOException@0", timeline(flow, time));
    }

    @Test
    @Suspend
    void anElementOfAChannelSurvivesACancellationOrATimeoutRightBehindIt(VirtualTime time) {
        Channel<Integer> channel = Channel.unlimited();
        coroutineScope(scope -> {
            Job reader = scope.launch(() -> Flow.from(channel).collect(n -> log.add("" + n)));
            delay(1);
            channel.trySend(7);
            reader.cancel();
        });
        assertEquals(List.of("7"), log);
        time.schedule(ofMillis(10), () -> channel.trySend(8));
        assertEquals("8@10 TimedOutException@10", timeline(Flow.from(channel).timeout(ofMillis(10)), time));
    }

    static Flow<Integer> countdown(int from) {
        return from == 0
                ? Flow.of()
                : Flow.concat(Flow.of(from), Flow.of(from - 1).flatMap(SourcesTest::countdown));
    }

    @Test
    @Tag("machines")
    @Suspend
    void concatAndFlatMapNestToAnyDepth() {
        Flow<Integer> folded = Flow.of(1, 2, 3);
        for (int i = 0; i < 20_000; i++) {
            folded = Flow.concat(folded.map(n -> n), Flow.of(0));
        }
        assertEquals(List.of(1, 2), folded.take(2).toList());
        assertEquals(500, countdown(500).toList().size());
    }
}
