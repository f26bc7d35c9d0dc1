package dev.fermata.it.manual;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.firstSuccess;
import static dev.fermata.Coroutines.retry;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineScope;
import dev.fermata.Deferred;
import dev.fermata.Job;
import dev.fermata.RetryPolicy;
import dev.fermata.RootScope;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class ConcurrencyTest {
    record Page(URI address) {}

    @Suspend
    Page fetch(URI address) throws IOException {
        delay(Duration.ofSeconds(address.getPort()));
        return new Page(address);
    }

    @Suspend
    List<Page> fetchBoth(URI one, URI other) throws IOException {
        return withTimeout(
                Duration.ofSeconds(5),
                () -> coroutineScope(scope -> {
                    Deferred<Page, IOException> first = scope.async(() -> fetch(one));
                    Deferred<Page, IOException> second = scope.async(() -> fetch(other));
                    return List.of(first.await(), second.await());
                }));
    }

    @Test
    @Suspend
    void fetchesSideBySideWithinTheLimit(VirtualTime time) throws IOException {
        URI quick = URI.create("//a.test:4");
        assertEquals(List.of(new Page(quick), new Page(quick)), fetchBoth(quick, quick));
        assertEquals(Duration.ofSeconds(4), time.now());
        assertFails(TimedOutException.class, () -> fetchBoth(quick, URI.create("//a.test:6")));
    }

    @Suspend
    Page fromAnyMirror(URI near, URI far) throws IOException {
        RetryPolicy policy = RetryPolicy.attempts(3).when(e -> e instanceof TimedOutException);
        return retry(
                policy,
                () -> withTimeout(Duration.ofSeconds(5), () -> firstSuccess(() -> fetch(near), () -> fetch(far))));
    }

    @Test
    @Suspend
    void takesTheQuickerMirrorAndTriesThreeTimes(VirtualTime time) throws IOException {
        URI slow = URI.create("//a.test:9");
        URI quick = URI.create("//a.test:2");
        assertEquals(new Page(quick), fromAnyMirror(slow, quick));
        assertFails(TimedOutException.class, () -> fromAnyMirror(slow, slow));
        assertEquals(Duration.ofMillis(2000 + 15_000 + 100 + 200), time.now());
    }

    @Test
    void stopsGracefully() {
        RootScope requests = CoroutineScope.open();
        Job request = requests.launch(ConcurrencyTestCoroutines.sumOfSquares());
        CompletableFuture<Boolean> allFinished = requests.shutdown(Duration.ofSeconds(30));
        assertTrue(allFinished.join());
        assertFalse(request.isCancelled());
    }

    @Suspend
    static int sumOfSquares() {
        Channel<Integer> squares = Channel.buffered(4);
        return coroutineScope(scope -> {
            scope.launch(() -> {
                for (int n = 1; n <= 10; n++) squares.send(n * n);
                squares.close();
            });
            int sum = 0;
            for (Integer square; (square = squares.receiveOrNull()) != null; ) sum += square;
            return sum;
        });
    }

    @Test
    @Suspend
    void consumesUntilTheChannelIsClosed() {
        assertEquals(385, sumOfSquares());
    }

    @Suspend
    static String next(Channel<Integer> orders, Deferred<String, RuntimeException> shutdown) {
        return select(
                Clause.onReceive(orders, order -> "order " + order),
                Clause.onAwait(shutdown, reason -> "stop"),
                Clause.onTimeout(Duration.ofSeconds(1), () -> "idle"));
    }

    @Test
    @Suspend
    void selectsWhatIsReadyFirst() {
        Channel<Integer> orders = Channel.unlimited();
        orders.send(7);
        List<String> chosen = coroutineScope(scope -> {
            Deferred<String, RuntimeException> shutdown = scope.async(() -> {
                delay(1500);
                return "closing time";
            });
            return List.of(next(orders, shutdown), next(orders, shutdown), next(orders, shutdown));
        });
        assertEquals(List.of("order 7", "idle", "stop"), chosen);
    }
}
