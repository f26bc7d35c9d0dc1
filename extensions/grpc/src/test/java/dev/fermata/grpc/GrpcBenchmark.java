package dev.fermata.grpc;

import static dev.fermata.Coroutines.future;
import static dev.fermata.grpc.Loopback.request;
import static dev.fermata.grpc.Loopback.response;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import io.grpc.stub.StreamObserver;
import io.grpc.testing.protobuf.SimpleRequest;
import io.grpc.testing.protobuf.SimpleResponse;
import io.grpc.testing.protobuf.SimpleServiceGrpc;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Unary calls one after another, by {@code Grpc.unary} and by the bare stub in turns. See docs/performance.md. */
@Tag("machines")
class GrpcBenchmark {
    private static final int CALLS = 2_000;
    private static final int WARM_UP = 15;
    private static final int ROUNDS = 21;
    private static final SimpleRequest REQUEST = request("ping");

    @Suspend
    static void suspending(SimpleServiceGrpc.SimpleServiceStub stub) {
        for (int i = 0; i < CALLS; i++) {
            SimpleResponse response = Grpc.unary(out -> stub.unaryRpc(REQUEST, out));
            assertEquals("ping", response.getResponseMessage());
        }
    }

    private static void bare(SimpleServiceGrpc.SimpleServiceStub stub, int left, CompletableFuture<Boolean> end) {
        if (left == 0) {
            end.complete(true);
            return;
        }
        stub.unaryRpc(REQUEST, new StreamObserver<>() {
            @Override
            public void onNext(SimpleResponse response) {
                assertEquals("ping", response.getResponseMessage());
            }

            @Override
            public void onError(Throwable failure) {
                end.completeExceptionally(failure);
            }

            @Override
            public void onCompleted() {
                bare(stub, left - 1, end);
            }
        });
    }

    @Test
    void compare() throws IOException {
        try (Loopback loopback = new Loopback(new SimpleServiceGrpc.SimpleServiceImplBase() {
            @Override
            public void unaryRpc(SimpleRequest request, StreamObserver<SimpleResponse> out) {
                out.onNext(response(request.getRequestMessage()));
                out.onCompleted();
            }
        })) {
            Map<String, Supplier<CompletableFuture<?>>> styles = new LinkedHashMap<>();
            styles.put("The bare stub", () -> {
                CompletableFuture<Boolean> end = new CompletableFuture<>();
                bare(loopback.stub, CALLS, end);
                return end;
            });
            for (CoroutineDispatcher dispatcher : List.of(Dispatchers.UNCONFINED, Dispatchers.DEFAULT)) {
                styles.put(
                        "On " + dispatcher,
                        () -> future(dispatcher, GrpcBenchmarkCoroutines.suspending(loopback.stub)));
            }
            Map<String, List<Long>> nanos = new LinkedHashMap<>();
            for (int round = -WARM_UP; round < ROUNDS; round++) {
                for (String style : styles.keySet()) {
                    long start = System.nanoTime();
                    styles.get(style).get().join();
                    if (round >= 0) {
                        nanos.computeIfAbsent(style, unused -> new ArrayList<>())
                                .add((System.nanoTime() - start) / CALLS);
                    }
                }
            }
            nanos.forEach((style, all) -> System.out.println(
                    style + ": " + all.stream().sorted().toList().get(ROUNDS / 2) + " ns"));
        }
    }
}
