package dev.fermata.spring;

import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.net.httpserver.HttpServer;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A thousand one-second calls on {@code RestClient}, beside the same on Spring's virtual threads. It runs only by name, on JDK 21 or later. */
class ClientBenchmark {
    private static final int CALLS = 1_000;

    @Suspend
    static int suspending(CancelledAdviceTest.Remote remote) {
        return Flow.from(Collections.nCopies(CALLS, remote))
                .mapConcurrent(CALLS, each -> each.get().length())
                .reduce(0, Integer::sum);
    }

    @SuppressWarnings("fermata:plain-call") // The client's proxy just blocks.
    static int plain(CancelledAdviceTest.Remote remote) {
        var threads = new org.springframework.core.task.VirtualThreadTaskExecutor();
        List<CompletableFuture<String>> calls = Stream.generate(() -> threads.submitCompletable(() -> remote.get()))
                .limit(CALLS)
                .toList();
        return calls.stream().mapToInt(call -> call.join().length()).sum();
    }

    private static long millis(Supplier<Integer> calls) {
        long start = System.nanoTime();
        assertEquals(2 * CALLS, calls.get());
        return (System.nanoTime() - start) / 1_000_000;
    }

    @Test
    void compare() throws IOException {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        System.setProperty("sun.net.httpserver.maxIdleConnections", "" + CALLS);
        HttpServer slow = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), CALLS);
        slow.createContext("/", exchange -> {
            var unused = timer.schedule(
                    () -> {
                        try (exchange) {
                            exchange.sendResponseHeaders(200, 2);
                            exchange.getResponseBody().write(new byte[] {'o', 'k'});
                        }
                        return null;
                    },
                    1,
                    TimeUnit.SECONDS);
        });
        slow.start();
        try {
            CancelledAdviceTest.Remote remote = CancelledAdviceTest.clientOf(slow);
            for (int round = 1; round <= 7; round++) {
                long threads = millis(() -> plain(remote));
                long fermata = millis(() -> runBlocking(ClientBenchmarkCoroutines.suspending(remote)));
                System.out.printf("Round %d: virtual threads %d ms, Fermata %d ms%n", round, threads, fermata);
            }
        } finally {
            slow.stop(0);
            timer.shutdownNow();
        }
    }
}
