package dev.fermata.it.manual;

import static dev.fermata.Coroutines.*;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.*;

import dev.fermata.*;
import dev.fermata.RootScope;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.RealTime;
import dev.fermata.test.VirtualTime;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** What would let a test pass though it should fail, or the reverse. */
@ExtendWith(FermataExtension.class)
class TruthfulTestsTest {
    private final VirtualTime ofConstructor;

    TruthfulTestsTest(VirtualTime time) {
        this.ofConstructor = time;
    }

    @Test
    @Suspend
    void theConstructorsClockIsTheTestsOwn(VirtualTime time) {
        delay(100);
        assertSame(time, ofConstructor);
        assertEquals(Duration.ofMillis(100), time.now());
    }

    @Suspend
    static void failInOwnScope(VirtualTime time) {
        CoroutineScope.open(time).launch(Dispatchers.DEFAULT, () -> fail("in the background"));
        delay(10);
    }

    @Test
    void aFailureInAnyScopeOnTheClockIsThrown() {
        VirtualTime time = new VirtualTime();
        assertEquals(
                "in the background",
                assertThrows(AssertionError.class, () -> time.run(TruthfulTestsTestCoroutines.failInOwnScope(time)))
                        .getMessage());
        CoroutineScope.open(time).launch(() -> fail("by hand"));
        assertThrows(AssertionError.class, time::runCurrent);
    }

    @Suspend
    static void failAndGetStuck() {
        coroutineScope(scope -> {
            scope.launch(() -> nonCancellable(() -> await(new CompletableFuture<>())));
            yieldNow();
            fail("the real failure");
        });
    }

    @Test
    void aStuckRunShowsTheFailureThatBeganIt() {
        AssertionError stuck = assertThrows(
                AssertionError.class,
                () -> new VirtualTime(Duration.ofMillis(10)).run(TruthfulTestsTestCoroutines.failAndGetStuck()));
        assertEquals("the real failure", stuck.getSuppressed()[0].getMessage());
    }

    @Test
    @Suspend
    void aLimitGivesAnOutsideWaitRealTime(VirtualTime time) {
        CompletableFuture<String> answer =
                new CompletableFuture<String>().completeOnTimeout("answered", 100, TimeUnit.MILLISECONDS);
        assertEquals("answered", withTimeoutOrNull(Duration.ofHours(1), () -> await(answer)));
        assertEquals(Duration.ZERO, time.now());
        assertNull(withTimeoutOrNull(Duration.ofMillis(20), () -> await(new CompletableFuture<>())));
        assertEquals(Duration.ofMillis(20), time.now());
    }

    @Test
    @Suspend
    @RealTime
    void aTestCanAskForRealTime() {
        long start = System.nanoTime();
        delay(30);
        assertTrue(System.nanoTime() - start >= 30_000_000);
    }

    @Test
    @Suspend
    void anAnswerThatIsOnItsWayHoldsTheLimitBack(VirtualTime time) {
        for (int round = 0; round < 20; round++) {
            assertEquals("answered", withTimeout(Duration.ofHours(1), () -> await(answerThatWaitsFor(time))));
        }
        assertEquals(Duration.ZERO, time.now());
    }

    /** The answer is given while the clock is locked, so the clock may look again before the turn has reached it. */
    private static CompletableFuture<String> answerThatWaitsFor(VirtualTime time) {
        CompletableFuture<String> answer = new CompletableFuture<>();
        new Thread(() -> {
                    while (answer.getNumberOfDependents() == 0) {
                        Thread.onSpinWait();
                    }
                    LockSupport.parkNanos(2_000_000);
                    synchronized (time) {
                        new Thread(() -> answer.complete("answered")).start();
                        LockSupport.parkNanos(10_000_000);
                        time.notifyAll();
                    }
                })
                .start();
        return answer;
    }

    @Generator
    static void answerLater(Emitter<String> out) {
        out.emit(await(new CompletableFuture<String>().completeOnTimeout("answered", 50, TimeUnit.MILLISECONDS)));
    }

    @Test
    @Suspend
    void soDoesTheLimitOfAFlow() {
        assertEquals(
                List.of("answered"),
                TruthfulTestsTestCoroutines.answerLater()
                        .timeout(Duration.ofHours(1))
                        .toList());
    }

    @Test
    @Suspend
    void aHangDoesNotPassForAnIllegalState() {
        assertFails(
                TimedOutException.class,
                () -> withTimeout(Duration.ofSeconds(1), () -> {
                    assertFails(IllegalStateException.class, () -> awaitCancellation());
                }));
    }

    @Suspend
    static void cleanUpSlowly() {
        try {
            awaitCancellation();
        } finally {
            nonCancellable(() -> delay(70));
        }
    }

    @Test
    void closingAScopeDrivesItsClock(VirtualTime time) {
        try (RootScope scope = CoroutineScope.open(time)) {
            scope.launch(TruthfulTestsTestCoroutines.cleanUpSlowly());
            time.runCurrent();
        }
        assertEquals(Duration.ofMillis(70), time.now());
    }

    /** Only the next test runs these. */
    @ExtendWith(FermataExtension.class)
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    @EnabledIf("isLaunched")
    static class Failing {
        RootScope shared;

        static boolean isLaunched(ExtensionContext context) {
            return context.getConfigurationParameter("launched").isPresent();
        }

        @BeforeAll
        void open(VirtualTime time) {
            shared = CoroutineScope.open(time);
        }

        @Test
        @Suspend
        void launchedLast() {
            shared.launch(() -> fail("launched last"));
        }

        @Test
        @Suspend
        void neverAwaited() {
            shared.async(() -> fail("never awaited"));
            delay(1);
        }

        @Test
        @Suspend
        void assumedAfterwards() {
            shared.launch(() -> fail("before the assumption"));
            delay(1);
            Assumptions.abort();
        }

        @TestFactory
        @Suspend
        List<DynamicTest> factory() {
            return List.of();
        }
    }

    @Test
    void aFailureThatNoOneSawFailsItsTest() {
        SummaryGeneratingListener results = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(Failing.class))
                                .configurationParameter("launched", "true")
                                .build(),
                        results);
        assertEquals(
                List.of("A @TestFactory cannot suspend", "before the assumption", "launched last", "never awaited"),
                results.getSummary().getFailures().stream()
                        .map(failure -> failure.getException().getMessage().replaceFirst(",.*", ""))
                        .sorted()
                        .toList());
    }

    static final class Later implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context)
                throws Throwable {
            ((WithALaterInterceptor) call.getTarget().orElseThrow()).seen = List.of("before");
            test.proceed();
        }
    }

    @Nested
    @ExtendWith(Later.class)
    class WithALaterInterceptor {
        List<String> seen = List.of();

        @Test
        @Suspend
        void itIsNotSkipped(VirtualTime time) {
            together(() -> delay(100), () -> delay(200));
            assertEquals(List.of("before"), seen);
            assertSame(ofConstructor, time);
            assertEquals(Duration.ofMillis(200), time.now());
        }
    }
}
