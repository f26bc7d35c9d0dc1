package dev.fermata.flow;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Channel;
import dev.fermata.Registration;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An element or a failure that does not reach the consumer goes somewhere else. */
@ExtendWith(FermataExtension.class)
class LossesTest extends Script {
    private static Registration burst(Channel<Integer> channel) {
        IntStream.rangeClosed(1, 5).forEach(channel::trySend);
        channel.close();
        return () -> {};
    }

    @Test
    @Suspend
    void aCallbackThatOverflowsFailsUnlessItMayDrop(VirtualTime time) {
        assertEquals("1@0 2@0 IllegalStateException@0", timeline(Flow.fromCallback(2, LossesTest::burst), time));
        assertEquals(
                List.of(1, 2, 3, 4, 5), Flow.fromCallback(5, LossesTest::burst).toList());
        assertEquals(
                List.of(1, 2),
                Flow.fromCallback(2, WhenFull.WAIT, LossesTest::burst).toList());
        Flow<Integer> newest = Flow.fromCallback(2, WhenFull.DROP_OLDEST, LossesTest::burst);
        assertEquals(
                List.of(4, 5),
                newest.onDiscard(Integer.class, n -> log.add("" + n)).toList());
        assertEquals(List.of("1", "2", "3"), log);
    }

    @Test
    @Suspend
    void combineLatestDiscardsWhatItsFunctionNeverGot() {
        Flow.of("a", "b", "c")
                .combineLatest(at(10, 20), (text, n) -> n)
                .onDiscard(String.class, log::add)
                .toList();
        Flow.of("d")
                .combineLatest(Flow.<Integer>of(), (text, n) -> n)
                .onDiscard(String.class, log::add)
                .toList();
        assertEquals(List.of("a", "b", "d"), log);
    }

    @Test
    @Suspend
    void firstDiscardsAnElementThatItCannotReturn() {
        Flow<Integer> flow = LoopTestCoroutines.failingToCleanUp()
                .onDiscard(Integer.class, n -> log.add("" + n))
                .onDiscard(String.class, log::add);
        assertFails(IOException.class, () -> flow.first());
        assertEquals(List.of("1"), log);
    }

    @Generator
    static void late(Emitter<Integer> out) throws IOException {
        try {
            nonCancellable(() -> {
                delay(200);
                out.emit(1);
            });
        } catch (CancellationException e) {
            throw new IOException("clean-up");
        }
    }

    @Test
    @Suspend
    void timeoutKeepsAFailureOfTheCleanUp() {
        Flow<Integer> flow = LossesTestCoroutines.late().timeout(ofMillis(20));
        assertEquals(
                "clean-up", assertFails(IOException.class, () -> flow.first()).getMessage());
    }
}
