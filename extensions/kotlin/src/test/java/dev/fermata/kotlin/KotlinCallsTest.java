package dev.fermata.kotlin;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.kotlin.KotlinCalls.awaitKotlin;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.CoroutineLocal;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.RealTime;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import kotlinx.coroutines.TimeoutCancellationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class KotlinCallsTest {
    private static final CoroutineLocal<String> TENANT = new CoroutineLocal<>();

    private final Repository repository = new Repository();

    @Suspend
    String load(int id) {
        String name = awaitKotlin(c -> repository.load(id, c));
        return name;
    }

    @Test
    @Suspend
    void resultsAndFailuresArriveAtOnceOrLater() {
        assertNull(load(0));
        assertEquals("user 2", load(2));
        assertEquals("no 1", assertFails(IOException.class, () -> load(1)).getMessage());
        assertEquals("no 3", assertFails(IOException.class, () -> load(3)).getMessage());
        assertInstanceOf(
                TimeoutCancellationException.class,
                assertFails(CancelledElsewhereException.class, () -> awaitKotlin(c -> repository.expire(c)))
                        .getCause());
    }

    @Test
    @Suspend
    void aValueThatComesAfterTheCancellationIsDelivered() {
        coroutineScope(scope -> {
            Job job = scope.launch(() -> {
                String connection = awaitKotlin(c -> repository.connect(c));
                repository.getLog().add(connection);
            });
            Coroutines.await(repository.getWaits());
            job.cancel();
        });
        assertEquals(List.of("connection"), repository.getLog());
    }

    @Test
    @Tag("machines")
    @RealTime
    @Suspend
    void itRunsOnTheCallersDispatcherWithItsValues() {
        Thread own = Thread.currentThread();
        TENANT.set("acme");
        List<String> seen =
                awaitKotlin(c -> repository.look(() -> TENANT.get() + " " + (Thread.currentThread() == own), c));
        assertEquals(List.of("acme true", "acme true", "acme true", "acme false"), seen);
        TENANT.remove();
        List<String> later = awaitKotlin(c -> repository.look(() -> "" + TENANT.get(), c));
        assertEquals(Collections.nCopies(4, "null"), later);
    }

    @Suspend
    void cancelWhileItHangs(boolean failsToCleanUp) {
        coroutineScope(scope -> {
            Job job = scope.launch(() -> {
                try {
                    awaitKotlin(c -> repository.hang(failsToCleanUp, c));
                } finally {
                    repository.getLog().add("caller goes on");
                }
            });
            Coroutines.await(repository.getWaits());
            job.cancel();
        });
    }

    @Test
    @Suspend
    void itsCleanUpEndsBeforeACancelledCallerGoesOn() {
        cancelWhileItHangs(false);
        assertEquals(List.of("cleaned up", "caller goes on"), repository.getLog());
    }

    @Test
    @Suspend
    void aFailureOfThatCleanUpIsThrown() {
        assertEquals(
                "clean-up",
                assertFails(IOException.class, () -> cancelWhileItHangs(true)).getMessage());
    }

    @Test
    @RealTime
    @Suspend
    void aDispatcherThatRejectsCancelsIt() {
        ExecutorService executor = Executors.newSingleThreadExecutor();
        Throwable failure = assertFails(
                RuntimeException.class,
                () -> withContext(Dispatchers.from(executor), () -> {
                    executor.shutdown();
                    load(2);
                }));
        assertTrue(Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(RejectedExecutionException.class::isInstance));
    }

    @Test
    @Suspend
    void aFlowIsReadThroughAPublisher() {
        Flow<String> names = Flow.from(repository.allNames());
        assertEquals(List.of("user 1", "user 2"), names.take(2).toList());
    }
}
