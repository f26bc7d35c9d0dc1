package dev.fermata.it.manual;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.*;

import dev.fermata.*;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.RealTime;
import dev.fermata.test.VirtualTime;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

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
