package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.fermata.ChannelClosedException;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class HotStreamsTest extends Script {
    /** Sends 1 to 4, a millisecond apart, to a quick consumer and to one that takes ten for each. */
    @Suspend
    static List<String> heard(WhenFull whenFull, VirtualTime time) {
        Broadcast<Integer> broadcast = new Broadcast<>(1, whenFull);
        broadcast.send(0);
        return coroutineScope(scope -> {
            var quick = scope.async(() -> timeline(broadcast.flow(), time));
            var slow = scope.async(() -> timeline(broadcast.flow().onEach(n -> delay(10)), time));
            for (int n = 1; n <= 4; n++) {
                delay(1);
                broadcast.send(n);
            }
            broadcast.close();
            return List.of(quick.await(), slow.await());
        });
    }

    @Test
    @Suspend
    void aSlowConsumerIsTreatedAsThePolicySays(VirtualTime time) {
        assertEquals(List.of("1@1 2@2 3@11 4@21 end@21", "1@11 2@21 3@31 4@41 end@41"), heard(WhenFull.WAIT, time));
        assertEquals(List.of("1@1 2@2 3@3 4@4 end@4", "1@11 4@21 end@21"), heard(WhenFull.DROP_OLDEST, time));
        assertEquals(
                List.of("1@1 2@2 3@3 4@4 end@4", "1@11 2@21 IllegalStateException@21"), heard(WhenFull.FAIL, time));
    }

    @Test
    @Suspend
    void aConsumerThatLeavesFreesTheSender() {
        Broadcast<Integer> broadcast = new Broadcast<>(1, WhenFull.WAIT);
        coroutineScope(scope -> {
            scope.launch(() -> broadcast.flow().take(1).collect(n -> delay(10)));
            delay(1);
            assertEquals(1, broadcast.consumers());
            for (int n = 0; n < 5; n++) {
                broadcast.send(n);
            }
        });
        assertEquals(0, broadcast.consumers());
        broadcast.close(new IOException());
        assertFails(ChannelClosedException.class, () -> broadcast.send(1));
        assertFails(IOException.class, () -> broadcast.flow().toList());
    }

    @Suspend
    static void allHearTheSame() {
        Broadcast<Integer> broadcast = new Broadcast<>(4, WhenFull.WAIT);
        coroutineScope(scope -> {
            var one = scope.async(() -> broadcast.flow().toList());
            var other = scope.async(() -> broadcast.flow().toList());
            while (broadcast.consumers() < 2) {
                delay(1);
            }
            Flow.from(IntStream.range(0, 2_000).boxed().toList())
                    .mapConcurrentUnordered(8, n -> {
                        broadcast.send(n);
                        return n;
                    })
                    .toList();
            broadcast.close();
            assertEquals(2_000, Set.copyOf(one.await()).size());
            assertEquals(one.await(), other.await());
        });
    }

    @Test
    void consumersOnThreadsHearTheSameOrder() {
        runBlocking(Dispatchers.DEFAULT, HotStreamsTestCoroutines.allHearTheSame());
    }

    @Test
    @Suspend
    void aLiveValueGivesTheCurrentOneAndThenTheLatest(VirtualTime time) {
        LiveValue<String> value = new LiveValue<>("a");
        coroutineScope(scope -> {
            var seen = scope.async(() -> timeline(value.flow().take(3).onEach(v -> delay(10)), time));
            delay(1);
            value.set("b");
            value.update(b -> b + "c");
            delay(30);
            value.set("bc");
            delay(1);
            value.set(null);
            assertEquals("a@10 bc@20 null@42 end@42", seen.await());
        });
        assertNull(value.get());
    }
}
