package dev.fermata.it.concurrency;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.supervisorScope;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class VirtualTimeTest {
    private final List<String> log = new ArrayList<>();

    @BeforeEach
    @Suspend
    void takesAMinute() {
        delay(Duration.ofMinutes(1));
    }

    @Suspend
    void tick(String name, long period) {
        for (int i = 0; i < 2; i++) {
            delay(period);
            log.add(name + i);
        }
    }

    @Test
    @Suspend
    void hoursPassInARepeatableOrder(VirtualTime time) {
        coroutineScope(scope -> {
            scope.launch(() -> tick("slow", 3_600_000));
            scope.launch(() -> tick("quick", 1_800_000));
        });
        assertEquals(List.of("quick0", "slow0", "quick1", "slow1"), log);
        assertEquals(Duration.ofMinutes(121), time.now());
    }

    @Test
    void timeMovesByHand() {
        VirtualTime time = new VirtualTime();
        CompletableFuture<Void> ticking = future(time, VirtualTimeTestCoroutines.tick(this, "t", 100));
        time.advanceBy(Duration.ofMillis(199));
        assertEquals(List.of("t0"), log);
        time.advanceBy(Duration.ofMillis(1));
        assertTrue(ticking.isDone());
    }

    @Suspend
    static String stuck() {
        return Channel.<String>rendezvous().receive() + "!";
    }

    @Test
    void aTestThatNothingCanWakeFailsWithTheDump() {
        AssertionError error = assertThrows(
                AssertionError.class,
                () -> new VirtualTime(Duration.ofMillis(10)).run(VirtualTimeTestCoroutines.stuck()));
        assertTrue(
                error.getMessage()
                        .contains(
                                "async: active\n    at dev.fermata.it.concurrency.VirtualTimeTest.stuck(VirtualTimeTest.java:"),
                error::getMessage);
    }

    @Suspend
    static void ticksForEver() {
        for (int ticks = 0; ; ticks++) {
            if (ticks == 100) {
                Thread.currentThread().interrupt();
            }
            delay(100);
        }
    }

    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anInterruptEndsARunThatNeverWould() {
        String message = assertThrows(
                        AssertionError.class, () -> new VirtualTime().run(VirtualTimeTestCoroutines.ticksForEver()))
                .getMessage();
        assertTrue(Thread.interrupted());
        assertTrue(
                message.startsWith("The run was interrupted") && message.contains("ticksForEver(VirtualTimeTest.java:"),
                message);
    }

    @Suspend
    static void losesAFailure() {
        supervisorScope(scope -> scope.launch(() -> {
            throw new IOException("lost");
        }));
    }

    @Test
    void aFailureThatReachesNoCallerFailsTheTest() {
        assertEquals(
                "lost",
                assertThrows(IOException.class, () -> new VirtualTime().run(VirtualTimeTestCoroutines.losesAFailure()))
                        .getMessage());
    }

    @Test
    @Suspend
    void assertFailsCanFail() {
        assertEquals(
                "Expected java.io.IOException, but nothing was thrown",
                assertFails(AssertionError.class, () -> assertFails(IOException.class, () -> delay(1)))
                        .getMessage());
        assertInstanceOf(
                NullPointerException.class,
                assertFails(AssertionError.class, () -> assertFails(IOException.class, () -> delay(null)))
                        .getCause());
    }
}
