package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fermata.Channel;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Dispatchers;
import dev.fermata.Mutex;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.it.Programs;
import dev.fermata.it.modes.MachinesOnly;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When the stack or the heap runs out, the error reaches the caller, and nothing stays held or corrupt. */
@Timeout(120)
class ExhaustionTest {
    private final Mutex mutex = new Mutex();
    private final Channel<Integer> channel = Channel.unlimited();

    @Suspend
    int recurse(String kind, CoroutineScope scope, int depth) {
        switch (kind) {
            case "scope" ->
                coroutineScope(inner -> {
                    ensureActive();
                });
            case "timeout" -> withTimeout(Duration.ofHours(1), () -> ensureActive());
            case "lock" -> mutex.withLock(() -> ensureActive());
            case "launch" -> scope.launch(() -> ensureActive());
            case "channel" -> {
                scope.launch(Dispatchers.DEFAULT, CoroutineStart.UNDISPATCHED, () -> channel.receive());
                channel.send(depth);
            }
            default -> {
                if (depth % 100 == 0) {
                    return coroutineScope(inner -> recurse(kind, inner, depth + 1) + 1);
                }
            }
        }
        return recurse(kind, scope, depth + 1) + 1;
    }

    @Suspend
    int runAway(String kind) {
        return coroutineScope(scope -> recurse(kind, scope, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"scope", "timeout", "lock", "launch", "channel", "nested"})
    void anOverflowReachesTheCaller(String kind) {
        for (int i = 0; i < 5; i++) {
            Throwable thrown = assertThrows(
                    ExecutionException.class,
                    () -> Programs.onSmallStack(() -> runBlocking(ExhaustionTestCoroutines.runAway(this, kind))));
            assertInstanceOf(StackOverflowError.class, thrown.getCause());
            assertFalse(mutex.isLocked());
        }
    }

    /** Leaves so many blocks of 32 KB free. */
    static Deque<byte[]> fillHeapBut(int blocks) {
        Deque<byte[]> ballast = new ArrayDeque<>(4096);
        try {
            while (true) {
                ballast.add(new byte[32 * 1024]);
            }
        } catch (OutOfMemoryError full) {
            for (int i = 0; i < blocks; i++) {
                ballast.remove();
            }
        }
        return ballast;
    }

    private static List<String> inOwnJvm(Path folder, Class<?> program) throws Exception {
        return Programs.tool(
                        folder,
                        "java",
                        "-Xmx64m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        program.getName())
                .output()
                .lines()
                .toList();
    }

    /** Runs in a JVM of its own, with a small heap. */
    static final class Squeezed {
        /** The next timer makes the heap of timers grow. */
        private static final int TIMERS = 1 << 16;

        private Squeezed() {}

        @Suspend
        static void nap(long millis) {
            delay(millis);
        }

        @Suspend
        static String napWithRoomForOneArray() {
            Deque<byte[]> ballast = fillHeapBut(36);
            try {
                delay(1);
                return "slept " + ballast.size();
            } catch (OutOfMemoryError e) {
                ballast.clear();
                return "no memory";
            }
        }

        public static void main(String[] arguments) {
            try (RootScope scope = CoroutineScope.open()) {
                for (int i = 0; i < TIMERS; i++) {
                    scope.launch(
                            CoroutineContext.EMPTY,
                            CoroutineStart.UNDISPATCHED,
                            ExhaustionTest_SqueezedCoroutines.nap(3_600_000));
                }
                System.out.println(runBlocking(ExhaustionTest_SqueezedCoroutines.napWithRoomForOneArray()));
                runBlocking(ExhaustionTest_SqueezedCoroutines.nap(1));
            }
            System.out.println("closed");
        }
    }

    @Test
    @MachinesOnly("It starts a JVM of its own")
    void timersSurviveALackOfMemory(@TempDir Path folder) throws Exception {
        assertEquals(List.of("no memory", "closed"), inOwnJvm(folder, Squeezed.class));
    }

    /** Wakes a coroutine when the queue of {@code runBlocking} is full and cannot grow. */
    static final class Crowded {
        private static final int QUEUED = 1 << 17;

        private Crowded() {}

        @Suspend
        static int wakeAll() {
            Channel<Integer> channel = Channel.unlimited();
            AtomicInteger woken = new AtomicInteger();
            coroutineScope(scope -> {
                for (int i = 0; i <= QUEUED; i++) {
                    scope.launch(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> {
                        woken.addAndGet(channel.receive());
                    });
                }
                for (int i = 0; i < QUEUED; i++) {
                    channel.trySend(1);
                }
                Deque<byte[]> ballast = fillHeapBut(36);
                channel.trySend(1);
                ballast.clear();
            });
            return woken.get() - QUEUED;
        }

        public static void main(String[] arguments) {
            System.out.println(runBlocking(ExhaustionTest_CrowdedCoroutines.wakeAll()));
        }
    }

    @Test
    @MachinesOnly("It starts a JVM of its own")
    void aWakeUpSurvivesALackOfMemory(@TempDir Path folder) throws Exception {
        assertEquals(List.of("1"), inOwnJvm(folder, Crowded.class));
    }
}
