package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.yieldNow;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.ChannelClosedException;
import dev.fermata.Clause;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.annotation.Suspend;
import dev.fermata.it.modes.MachinesOnly;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(FermataExtension.class)
class ChannelTest {
    private final List<Object> log = new ArrayList<>();
    private final List<Integer> undelivered = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    @Suspend
    void aSenderRunsAheadByTheCapacity(int capacity) {
        Channel<Integer> channel = Channel.buffered(capacity);
        List<Integer> received = new ArrayList<>();
        coroutineScope(scope -> {
            scope.launch(() -> {
                for (int i = 0; i < 5; i++) {
                    channel.send(i);
                    log.add(i);
                }
                channel.close();
            });
            delay(1);
            assertEquals(capacity, log.size());
            for (Integer element; (element = channel.receiveOrNull()) != null; ) {
                received.add(element);
            }
        });
        assertEquals(List.of(0, 1, 2, 3, 4), received);
        assertTrue(channel.isClosedForReceive());
        assertFails(ChannelClosedException.class, () -> channel.receive());
    }

    @Test
    @Suspend
    void aConflatedChannelKeepsTheNewest() {
        Channel<Integer> channel = Channel.conflated(undelivered::add);
        channel.send(1);
        assertTrue(channel.trySend(2));
        assertEquals(2, channel.tryReceive());
        assertNull(channel.tryReceive());
        assertEquals(List.of(1), undelivered);
    }

    @Test
    @Suspend
    void theCauseOfACloseComesAfterTheLastElement() {
        Channel<Integer> channel = Channel.unlimited(undelivered::add);
        IOException cause = new IOException();
        channel.send(1);
        assertTrue(channel.close(cause));
        assertFalse(channel.close());
        assertFalse(channel.trySend(2));
        assertSame(
                cause,
                assertFails(ChannelClosedException.class, () -> channel.send(3)).getCause());
        assertEquals(1, channel.receive());
        assertSame(cause, assertFails(IOException.class, () -> channel.receiveOrNull()));
        assertEquals(List.of(3), undelivered);
    }

    @Test
    @Suspend
    void elementsThatNobodyGetsAreCleanedUp() {
        Channel<Integer> channel = Channel.buffered(1, undelivered::add);
        coroutineScope(scope -> {
            channel.send(1);
            Job cancelled = scope.launch(() -> channel.send(2));
            scope.launch(() -> assertFails(ChannelClosedException.class, () -> channel.send(3)));
            yieldNow();
            cancelled.cancel();
            channel.cancel();
        });
        assertEquals(List.of(2, 1, 3), undelivered);
    }

    @Test
    @Suspend
    void selectTakesFromOneSourceOnly(VirtualTime time) {
        Channel<Integer> left = Channel.rendezvous();
        Channel<Integer> right = Channel.rendezvous();
        coroutineScope(scope -> {
            Deferred<String, RuntimeException> slow = scope.async(() -> {
                delay(250);
                return "deferred";
            });
            scope.launch(() -> right.send(2));
            scope.launch(() -> left.send(1));
            yieldNow();
            for (int i = 0; i < 5; i++) {
                log.add(select(
                        Clause.onReceive(left, n -> "left " + n),
                        Clause.onReceive(right, n -> {
                            delay(1);
                            return "right " + n;
                        }),
                        Clause.onAwait(slow, text -> text + " at " + time.now().toMillis()),
                        Clause.onTimeout(Duration.ofMillis(100), () -> "timeout")));
            }
        });
        assertEquals(List.of("left 1", "right 2", "timeout", "timeout", "deferred at 250"), log);
    }

    @Test
    @Suspend
    void twoSelectsMeetButOneDoesNotMeetItself() {
        Channel<Integer> channel = Channel.rendezvous();
        coroutineScope(scope -> {
            for (int id : List.of(1, 2)) {
                scope.launch(() -> log.add(select(
                        Clause.onSend(channel, id, () -> id + " sent"),
                        Clause.onReceive(channel, n -> id + " got " + n))));
            }
        });
        assertEquals(Set.of("2 sent", "1 got 2"), Set.copyOf(log));
    }

    @Test
    @Suspend
    void aMutexIsFairAndSkipsTheCancelled() {
        Mutex mutex = new Mutex();
        coroutineScope(scope -> {
            mutex.lock();
            List<Job> waiters = new ArrayList<>();
            for (int id : List.of(1, 2, 3)) {
                waiters.add(scope.launch(() -> mutex.withLock(() -> log.add(id))));
            }
            yieldNow();
            waiters.get(1).cancel();
            mutex.unlock();
            assertFalse(mutex.tryLock());
        });
        assertEquals(List.of(1, 3), log);
        assertFails(
                IOException.class,
                () -> mutex.withLock(() -> {
                    delay(1);
                    throw new IOException();
                }));
        assertThrows(IllegalStateException.class, mutex::unlock);
    }

    @Suspend
    static long countInOrder(int count) {
        Channel<Integer> channel = Channel.buffered(16);
        return coroutineScope(scope -> {
            scope.launch(Dispatchers.BLOCKING, () -> {
                for (int i = 0; i < count; i++) {
                    channel.send(i);
                }
                channel.close();
            });
            long inOrder = 0;
            for (int n : channel.each()) {
                inOrder += n == inOrder ? 1 : 0;
            }
            return inOrder;
        });
    }

    @Test
    @MachinesOnly("As written, so many elements take too long")
    void twoQuickThreadsPassEveryElementInOrder() {
        assertEquals(200_000, runBlocking(ChannelTestCoroutines.countInOrder(200_000)));
    }

    @Test
    @Suspend
    void aFullChannelMayDropItsOldestOrFail() {
        List<Integer> dropped = new ArrayList<>();
        Channel<Integer> newest = Channel.droppingOldest(2, dropped::add);
        Channel<Integer> whole = Channel.failingWhenFull(2, dropped::add);
        for (int n = 1; n <= 3; n++) {
            newest.send(n);
            assertEquals(n < 3, whole.trySend(n));
        }
        assertEquals(
                List.of(2, 3, 1, 2), List.of(newest.receive(), newest.receive(), whole.receive(), whole.receive()));
        assertFails(IllegalStateException.class, () -> whole.receiveOrNull());
        assertEquals(List.of(1), dropped);
    }
}
