package dev.fermata.spring;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import dev.fermata.Channel;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.retry.annotation.Backoff;
import org.springframework.retry.annotation.EnableRetry;
import org.springframework.retry.annotation.Recover;
import org.springframework.retry.annotation.Retryable;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** Advice that blocks, and must not outlast a cancellation. */
class CancelledAdviceTest {
    @EnableRetry
    static class Flaky {
        static final List<String> LOG = new CopyOnWriteArrayList<>();

        @Retryable(backoff = @Backoff(1))
        @Suspend
        public int third() {
            delay(1);
            LOG.add("attempt");
            if (LOG.size() < 3) {
                throw new IllegalArgumentException();
            }
            return LOG.size();
        }

        @Retryable(backoff = @Backoff(3_600_000))
        @Suspend
        public void work(Channel<Boolean> began, boolean fails) {
            LOG.add("attempt");
            if (fails) {
                CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(() -> began.trySend(true));
                throw new IllegalArgumentException();
            }
            began.send(true);
            awaitCancellation();
        }

        @Recover
        public void recover(RuntimeException failure) {
            LOG.add("recovered");
        }
    }

    @Suspend
    static void cancel(Flaky flaky, boolean inThePause) {
        BlockingAdviceTest.cancelWhenSaved(began -> flaky.work(began, inThePause));
    }

    @Test
    void aFailureIsRetriedAndACancellationIsNot() {
        try (var spring = Contexts.start(true, Flaky.class)) {
            Flaky flaky = spring.getBean(Flaky.class);
            assertEquals(3, runBlocking(CancelledAdviceTest_FlakyCoroutines.third(flaky)));
            Flaky.LOG.clear();
            runBlocking(CancelledAdviceTestCoroutines.cancel(flaky, false));
            assertEquals(List.of("attempt"), Flaky.LOG);
            runBlocking(CancelledAdviceTestCoroutines.cancel(flaky, true));
            assertEquals(2, Collections.frequency(Flaky.LOG, "attempt"));
        }
    }

    interface Remote {
        @GetExchange("/")
        @Suspend
        String get();
    }

    @Suspend
    static String getInTime(Remote remote) {
        return withTimeout(Duration.ofMillis(100), () -> remote.get());
    }

    static Remote clientOf(HttpServer server) {
        RestClient client = RestClient.builder()
                .requestFactory(new JdkClientHttpRequestFactory())
                .baseUrl("http://127.0.0.1:" + server.getAddress().getPort())
                .build();
        return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(client))
                .build()
                .createClient(Remote.class);
    }

    @Test
    @Tag("machines")
    void aTimeoutInterruptsAClientThatBlocks() throws IOException {
        HttpServer silent = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        silent.createContext("/", exchange -> {});
        silent.start();
        try {
            Remote remote = clientOf(silent);
            assertThrows(TimedOutException.class, () -> runBlocking(CancelledAdviceTestCoroutines.getInTime(remote)));
        } finally {
            silent.stop(0);
        }
    }
}
