package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.withTimeoutOrNull;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.fermata.Channel;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(FermataExtension.class)
class LoopTest extends Script {
    @Test
    @Suspend
    @SuppressWarnings("UnnecessaryParentheses") // They must make no difference.
    void theProducerRunsOnlyWhileTheLoopWaits() {
        int sum = 0;
        for (long n : (numbers("p", 2).each())) {
            delay(5);
            log.add("got " + n);
            sum += (int) n;
        }
        assertEquals(3, sum);
        assertEquals(List.of("p1", "got 1", "p2", "got 2", "p closed"), log);
    }

    @Suspend
    int leave(String how) throws IOException {
        outer:
        for (var a : numbers("a", 3).each()) {
            for (int b : numbers("b", 3).each()) {
                if (a == 1) {
                    continue outer;
                }
                switch (how) {
                    case "break" -> {
                        break outer;
                    }
                    case "return" -> {
                        synchronized (log) {
                            return a * 10 + b;
                        }
                    }
                    default -> throw new IOException("left");
                }
            }
        }
        return -1;
    }

    private static final List<String> LEFT = List.of("a1", "b1", "b closed", "a2", "b1", "b closed", "a closed");

    @ParameterizedTest
    @ValueSource(strings = {"break", "return", "throw"})
    @Tag("machines")
    @Suspend
    void theProducersHaveCleanedUpWhenTheLoopIsLeft(String how) {
        try {
            assertEquals(how.equals("return") ? 21 : -1, leave(how));
        } catch (IOException e) {
            assertEquals("throw", how);
        }
        assertEquals(LEFT, log);
    }

    @ParameterizedTest
    @ValueSource(strings = {"break", "return", "throw"})
    @Suspend
    void inEitherModeTheyHaveWhenTheJobEnds(String how) {
        try {
            coroutineScope(scope -> leave(how));
        } catch (IOException e) {
            assertEquals("throw", how);
        }
        assertEquals(LEFT, log);
    }

    @Generator
    void catching(Emitter<Integer> out) {
        try {
            out.emit(1);
        } catch (Throwable seen) {
            log.add(seen instanceof CancellationException ? "cancelled" : seen.toString());
            throw seen;
        }
    }

    @Test
    @Suspend
    void aProducerNeverSeesItsConsumersFailure() {
        Flow<Integer> flow = LoopTestCoroutines.catching(this);
        assertFails(
                IOException.class,
                () -> flow.collect(n -> {
                    throw new IOException();
                }));
        assertFails(
                IOException.class,
                () -> coroutineScope(scope -> {
                    for (int n : flow.each()) {
                        throw new IOException("" + n);
                    }
                }));
        assertEquals(List.of("cancelled", "cancelled"), log);
    }

    @Generator
    static void failingToCleanUp(Emitter<Integer> out) throws IOException {
        try {
            out.emit(1);
        } catch (CancellationException e) {
            throw new IOException("clean-up");
        }
    }

    @Test
    @Suspend
    void aFailureOfTheCleanUpIsThrownOrSuppressed() {
        Flow<Integer> flow = LoopTestCoroutines.failingToCleanUp();
        for (Flow<Integer> variant : List.of(flow, flow.map(n -> n), flow.take(1), Flow.concat(flow))) {
            assertEquals(
                    "clean-up",
                    assertFails(IOException.class, () -> variant.first()).getMessage());
        }
        ArithmeticException own = assertFails(
                ArithmeticException.class,
                () -> flow.collect(n -> {
                    throw new ArithmeticException();
                }));
        assertEquals("clean-up", own.getSuppressed()[0].getMessage());
    }

    @Test
    @Suspend
    void cancellingTheLoopCancelsTheProducerAndWaits(VirtualTime time) {
        assertFails(
                TimedOutException.class,
                () -> withTimeout(ofMillis(15), () -> {
                    for (int n : numbers("p", 9).each()) {
                        delay(10L * n);
                    }
                }));
        assertEquals(List.of("p1", "p2", "p closed"), log);
        assertEquals(16, time.now().toMillis());
    }

    @Generator
    static void swallowing(Emitter<Integer> out) {
        try {
            out.emit(1);
            delay(100);
        } catch (CancellationException ignored) {
            // It ends as if it had no more.
        }
    }

    @Test
    @Suspend
    void aSwallowedCancellationDoesNotLookLikeTheEnd() {
        assertNull(withTimeoutOrNull(
                ofMillis(5), () -> LoopTestCoroutines.swallowing().toList()));
    }

    @Test
    @Suspend
    void leavingALoopOverAChannelLeavesItOpen() {
        Channel<String> channel = Channel.rendezvous();
        coroutineScope(scope -> {
            scope.launch(() -> {
                for (String word : List.of("a", "b", "c")) {
                    channel.send(word);
                }
                channel.close(new IOException("end"));
            });
            for (String word : channel.each()) {
                log.add(word);
                break;
            }
            assertEquals("b", Flow.from(channel).first());
            assertFails(IOException.class, () -> {
                for (String word : channel.each()) log.add(word);
            });
        });
        assertEquals(List.of("a", "c"), log);
    }

    @Generator
    static void doubled(Flow<? extends Number> numbers, Emitter<? super Integer> out) {
        for (Number n : numbers.each()) {
            out.emit(n.intValue() * 2);
        }
    }

    @Test
    @Suspend
    @SuppressWarnings("fermata:cancellable-finally")
    void aLoopStandsInAGeneratorAFinallyAndASwitchExpression() {
        int found;
        try {
            log.add("try");
        } finally {
            found = switch (log.size()) {
                case 1 -> {
                    for (int n : LoopTestCoroutines.doubled(Flow.of(1.5, 2L, 3)).each()) {
                        if (n > 2) {
                            yield n;
                        }
                    }
                    yield 0;
                }
                default -> -1;
            };
        }
        assertEquals(4, found);
    }

    @Generator
    @SuppressWarnings({"IdentifierName", "ConstantField"})
    static void named(int Flow, int Cursor, Emitter<Integer> out) {
        for (int n : dev.fermata.flow.Flow.of(Flow, Cursor).each()) {
            out.emit(n);
        }
    }

    @Test
    @Suspend
    void aReceiverMayBeAChoiceAndAVariableMayHideAType() {
        Flow<? extends Number> numbers = LoopTestCoroutines.named(1, 2);
        for (Number n : (log.isEmpty() ? numbers.buffer(1) : numbers).each()) {
            log.add("" + n);
        }
        log.add("" + (log.isEmpty() ? Flow.of(3) : Flow.of(4L)).first());
        assertEquals(List.of("1", "2", "4"), log);
    }
}
