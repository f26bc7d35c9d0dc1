package dev.fermata.grpc;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.grpc.Loopback.request;
import static dev.fermata.grpc.Loopback.response;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import io.grpc.stub.StreamObserver;
import io.grpc.testing.protobuf.SimpleRequest;
import io.grpc.testing.protobuf.SimpleResponse;
import io.grpc.testing.protobuf.SimpleServiceGrpc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Far more than fits in the heap goes through a server and back, to a reader that is slower than its sender. */
@Tag("machines")
class SlowReaderTest {
    /** The manual's figure is for {@code -Dmessages=10000000}. */
    private static final int MESSAGES = Integer.getInteger("messages", 40_000);

    /** Fewer messages are made larger, so that they would not fit either. */
    private static final String PADDING = " ".repeat(200_000_000 / MESSAGES);

    @Generator
    static void count(Emitter<SimpleRequest> out) {
        for (int i = 0; i < MESSAGES; i++) {
            out.emit(request(i + PADDING));
        }
    }

    @Suspend
    static int countInOrder(Flow<SimpleResponse> responses) {
        int next = 0;
        for (SimpleResponse response : responses.each()) {
            assertEquals(next + PADDING, response.getResponseMessage());
            if (next++ % (MESSAGES / 2) == 0) {
                delay(1_000);
            }
        }
        return next;
    }

    public static void main(String[] arguments) throws IOException {
        GrpcServer calls = new GrpcServer(CoroutineScope.open(Dispatchers.DEFAULT));
        try (Loopback loopback = new Loopback(new SimpleServiceGrpc.SimpleServiceImplBase() {
            @Override
            public StreamObserver<SimpleRequest> bidiStreamingRpc(StreamObserver<SimpleResponse> out) {
                return calls.bidiStream(
                        out, requests -> requests.map(request -> response(request.getRequestMessage())));
            }
        })) {
            Flow<SimpleResponse> echoes =
                    Grpc.bidiStream(SlowReaderTestCoroutines.count(), loopback.stub::bidiStreamingRpc);
            System.out.println(runBlocking(SlowReaderTestCoroutines.countInOrder(echoes)));
        }
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void eachArrivesOnceAndInOrder() throws IOException {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Dmessages=" + MESSAGES,
                        "-cp",
                        System.getProperty("java.class.path"),
                        SlowReaderTest.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        assertEquals(
                List.of(Integer.toString(MESSAGES)), java.inputReader().lines().toList());
    }
}
