package dev.fermata.it;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CoroutineName;
import dev.fermata.CoroutineStart;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.it.modes.MachinesOnly;
import dev.fermata.test.FermataExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class DebuggingTest {
    private static final String HERE = "dev.fermata.it.DebuggingTest.";

    /** The line of this file that ends in the comment {@code mark}, as a stack trace shows it. */
    private static String at(String method, String mark) throws IOException {
        return HERE + method + "(DebuggingTest.java:" + MarkedLines.find(DebuggingTest.class, mark) + ")";
    }

    private static List<String> userFrames(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .map(Object::toString)
                .dropWhile(line -> !line.startsWith("---"))
                .filter(line -> line.startsWith(HERE))
                .toList();
    }

    @Suspend
    static int fails(RuntimeException failure, int depth) {
        yieldNow();
        if (depth == 0) {
            return Optional.<Integer>empty().orElseThrow(() -> failure);
        }
        return 1 + fails(failure, depth - 1); // recursion
    }

    @Suspend
    static int calls(RuntimeException failure) {
        return 1 + withTimeout(Duration.ofDays(1), () -> fails(failure, 1)); // through a scope
    }

    @Test
    @MachinesOnly("The callers are on the ordinary stack")
    void aTraceShowsTheSuspendedCallers() throws IOException {
        RuntimeException failure = new IllegalStateException();
        assertSame(
                failure,
                assertThrows(IllegalStateException.class, () -> runBlocking(DebuggingTestCoroutines.calls(failure))));
        assertEquals(List.of(at("fails", "recursion"), at("calls", "through a scope")), userFrames(failure));
    }

    @Test
    @MachinesOnly("The callers are on the ordinary stack")
    void aTraceStaysBounded() {
        RuntimeException failure = new IllegalStateException();
        for (int i = 0; i < 3; i++) {
            assertThrows(
                    IllegalStateException.class, () -> runBlocking(DebuggingTestCoroutines.fails(failure, 10_000)));
            assertEquals(64, userFrames(failure).size());
        }
    }

    @Suspend
    static int waits(String secret, List<Continuation<?>> frames) {
        Intrinsics.suspendCoroutineUninterceptedOrReturn(frames::add);
        delay(1000); // waiting
        return secret.length();
    }

    @Test
    @Suspend
    void aDumpShowsCleanUp() {
        String dump = coroutineScope(scope -> {
            Job job = scope.launch(() -> nonCancellable(DebuggingTestCoroutines.waits("", new ArrayList<>())));
            yieldNow();
            return job.dump();
        });
        assertTrue(dump.contains("\n  nonCancellable: active\n      at " + HERE + "waits"), dump);
    }

    @Test
    @MachinesOnly("Each call has a continuation of its own")
    @Suspend
    void aDumpShowsTheTreeAndWhereEachWaits() throws IOException {
        List<Continuation<?>> frames = new ArrayList<>();
        String dump = coroutineScope(scope -> {
            scope.launch(new CoroutineName("worker"), DebuggingTestCoroutines.waits("hunter2", frames));
            scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, () -> {});
            yieldNow();
            assertEquals(
                    "Continuation at " + at("waits", "waiting"), frames.get(0).toString());
            return scope.job().dump();
        });
        assertEquals(
                "coroutineScope: active\n  launch \"worker\": active\n      at " + at("waits", "waiting")
                        + "\n  launch: new\n",
                dump);
    }
}
