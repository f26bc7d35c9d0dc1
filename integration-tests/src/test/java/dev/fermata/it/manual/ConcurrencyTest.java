package dev.fermata.it.manual;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.Deferred;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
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
