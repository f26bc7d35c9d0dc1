package dev.fermata.grpc;

import static dev.fermata.grpc.Loopback.request;
import static dev.fermata.grpc.Loopback.response;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.testing.protobuf.SimpleRequest;
import io.grpc.testing.protobuf.SimpleResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of handler, against a client in plain Java. */
class ServerTest {
    private final BlockingQueue<Throwable> reported = new LinkedBlockingQueue<>();
    private final Echo echo = new Echo((context, failure) -> reported.add(failure));
    private Loopback loopback;

    /** Gives the responses and then the status, as one line. */
    private static final class PlainCall implements ClientResponseObserver<SimpleRequest, SimpleResponse> {
        final CompletableFuture<String> transcript = new CompletableFuture<>();
        private final StringBuilder text = new StringBuilder();
        ClientCallStreamObserver<SimpleRequest> requests;

        @Override
        public void beforeStart(ClientCallStreamObserver<SimpleRequest> starting) {
            requests = starting;
        }

        @Override
        public void onNext(SimpleResponse response) {
            text.append(response.getResponseMessage()).append(' ');
        }

        @Override
        public void onError(Throwable failure) {
            transcript.complete(text + failure.getMessage());
        }

        @Override
        public void onCompleted() {
            transcript.complete(text + "OK");
        }
    }

    @BeforeEach
    void start() throws IOException {
        loopback = new Loopback(echo);
        Echo.EVENTS.clear();
    }

    @AfterEach
    void stop() {
        echo.scope.close();
        loopback.close();
        assertEquals(List.of(), List.copyOf(reported));
    }

    private PlainCall call(Kind kind, String script, long deadlineMillis) {
        var stub = loopback.stub.withDeadlineAfter(deadlineMillis, TimeUnit.MILLISECONDS);
        PlainCall call = new PlainCall();
        switch (kind) {
            case UNARY -> stub.unaryRpc(request(script), call);
            case SERVER_STREAM -> stub.serverStreamingRpc(request(script), call);
            case CLIENT_STREAM, BIDI -> {
                var requests = kind == Kind.BIDI ? stub.bidiStreamingRpc(call) : stub.clientStreamingRpc(call);
                requests.onNext(request(script));
                requests.onCompleted();
            }
        }
        return call;
    }

    private PlainCall call(Kind kind, String script) {
        return call(kind, script, 60_000);
    }

    @ParameterizedTest
    @EnumSource
    void onlyAStatusReachesTheClient(Kind kind) throws InterruptedException {
        String before = kind.streamsResponses() ? "a " : "";
        assertEquals(
                kind.streamsResponses() ? "true b OK" : "true OK",
                call(kind, "deadline b").transcript.join());
        assertEquals("NOT_FOUND: gone", call(kind, "status").transcript.join());
        assertEquals(
                before + "NOT_FOUND: gone", call(kind, "a status").transcript.join());
        assertEquals(before + "UNKNOWN", call(kind, "a secret").transcript.join());
        assertEquals("secret", reported.take().getMessage());
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatLeavesOrADeadlineCancelsTheHandler(Kind kind) throws InterruptedException {
        PlainCall leaving = call(kind, "a hang");
        assertEquals("hangs", Echo.EVENTS.take());
        leaving.requests.cancel("enough", null);
        assertEquals("cancelled", Echo.EVENTS.take());

        // The deadline may pass before the handler has begun, or after.
        assertTrue(call(kind, "hang", 300).transcript.join().matches("(DEADLINE_EXCEEDED|CANCELLED).*"));
        assertTrue(echo.scope.shutdown(Duration.ofMinutes(1)).join());
    }

    @ParameterizedTest
    @EnumSource
    void aShutdownLetsCallsFinishAndRefusesTheRest(Kind kind) throws InterruptedException {
        PlainCall hanging = call(kind, "hang");
        assertEquals("hangs", Echo.EVENTS.take());
        PlainCall slow = call(kind, "slow a");
        assertEquals("slow", Echo.EVENTS.take());
        CompletableFuture<Boolean> shutdown = echo.scope.shutdown(Duration.ofMinutes(1));
        assertEquals(
                "UNAVAILABLE: The server is shutting down",
                call(kind, "a").transcript.join());
        assertEquals("a OK", slow.transcript.join());
        shutdown.cancel(true);
        assertEquals("UNAVAILABLE: The server is shutting down", hanging.transcript.join());
    }

    @Test
    void aFailureBehindAStatusIsReported() throws InterruptedException {
        assertEquals("NOT_FOUND", call(Kind.UNARY, "dirty").transcript.join());
        assertEquals("rollback", reported.take().getMessage());
    }

    @Test
    void aCleanUpCanMakeCallsAfterTheClientHasLeft() throws InterruptedException {
        Echo.backEnd = loopback.stub;
        PlainCall leaving = call(Kind.UNARY, "saga");
        assertEquals("hangs", Echo.EVENTS.take());
        leaving.requests.cancel("enough", null);
        assertEquals(List.of("cancelled", "undone"), List.of(Echo.EVENTS.take(), Echo.EVENTS.take()));
    }
}
