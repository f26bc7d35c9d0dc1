package dev.fermata.grpc;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.grpc.Loopback.request;
import static dev.fermata.grpc.Loopback.response;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.Coroutines;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.flow.FlowCoroutines;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.grpc.testing.protobuf.SimpleRequest;
import io.grpc.testing.protobuf.SimpleResponse;
import io.grpc.testing.protobuf.SimpleServiceGrpc;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of call, against a server in plain Java. A request is a script: words to answer with, and then how to end. */
class ClientTest {
    private final CompletableFuture<Boolean> hangs = new CompletableFuture<>();
    private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    private final List<String> got = new CopyOnWriteArrayList<>();
    private Loopback loopback;

    private final class PlainService extends SimpleServiceGrpc.SimpleServiceImplBase {
        @Override
        public void unaryRpc(SimpleRequest request, StreamObserver<SimpleResponse> out) {
            bidiStreamingRpc(out).onNext(request);
        }

        @Override
        public void serverStreamingRpc(SimpleRequest request, StreamObserver<SimpleResponse> out) {
            bidiStreamingRpc(out).onNext(request);
        }

        @Override
        public StreamObserver<SimpleRequest> clientStreamingRpc(StreamObserver<SimpleResponse> out) {
            return bidiStreamingRpc(out);
        }

        @Override
        public StreamObserver<SimpleRequest> bidiStreamingRpc(StreamObserver<SimpleResponse> out) {
            ((ServerCallStreamObserver<SimpleResponse>) out).setOnCancelHandler(() -> cancelled.complete(true));
            return new StreamObserver<>() {
                @Override
                public void onNext(SimpleRequest request) {
                    for (String word : request.getRequestMessage().split(" ", -1)) {
                        switch (word) {
                            case "end" -> out.onCompleted();
                            case "fail" ->
                                out.onError(
                                        Status.NOT_FOUND.withDescription("gone").asException());
                            case "hang" -> hangs.complete(true);
                            default -> out.onNext(response(word));
                        }
                    }
                }

                @Override
                public void onError(Throwable failure) {}

                @Override
                public void onCompleted() {}
            };
        }
    }

    @BeforeEach
    void start() throws IOException {
        loopback = new Loopback(new PlainService());
    }

    @AfterEach
    void stop() {
        loopback.close();
    }

    @Suspend
    void call(
            Kind kind, SimpleServiceGrpc.SimpleServiceStub stub, SimpleRequest request, Flow<SimpleRequest> requests) {
        switch (kind) {
            case UNARY -> {
                SimpleResponse one = Grpc.unary(stub::unaryRpc, request);
                show(one);
            }
            case SERVER_STREAM -> {
                for (SimpleResponse each :
                        Grpc.stream(stub::serverStreamingRpc, request).each()) show(each);
            }
            case CLIENT_STREAM -> {
                SimpleResponse total = Grpc.clientStream(requests, stub::clientStreamingRpc);
                show(total);
            }
            case BIDI -> {
                Flow<SimpleResponse> replies = Grpc.bidiStream(requests, stub::bidiStreamingRpc);
                replies.collect(this::show);
            }
        }
    }

    void show(SimpleResponse response) {
        got.add(response.getResponseMessage());
    }

    /** After its script it has no more to send, and yet does not end. */
    @Generator
    void sending(String script, Emitter<SimpleRequest> out) {
        try {
            out.emit(request(script));
            awaitCancellation();
        } finally {
            cleanUps.incrementAndGet();
        }
    }

    final AtomicInteger cleanUps = new AtomicInteger();

    private Block<?, RuntimeException> call(Kind kind, SimpleServiceGrpc.SimpleServiceStub stub, String script) {
        return ClientTestCoroutines.call(this, kind, stub, request(script), ClientTestCoroutines.sending(this, script));
    }

    private static Status statusOf(Block<?, RuntimeException> call) {
        return assertThrows(StatusRuntimeException.class, () -> runBlocking(call))
                .getStatus();
    }

    @ParameterizedTest
    @EnumSource
    void responsesAndStatusesArrive(Kind kind) {
        runBlocking(call(kind, loopback.stub, kind.streamsResponses() ? "a b end" : "a end"));
        assertEquals("gone", statusOf(call(kind, loopback.stub, "fail")).getDescription());
        assertEquals(
                Status.Code.NOT_FOUND,
                statusOf(call(kind, loopback.stub, "c fail")).getCode());
        assertEquals(kind.streamsResponses() ? List.of("a", "b", "c") : List.of("a"), got);
        assertEquals(kind == Kind.BIDI || kind == Kind.CLIENT_STREAM ? 3 : 0, cleanUps.get());
    }

    @ParameterizedTest
    @EnumSource
    void cancellingTheCoroutineCancelsTheCall(Kind kind) {
        CompletableFuture<?> call = future(call(kind, loopback.stub, "a hang"));
        hangs.join();
        call.cancel(true);
        assertTrue(cancelled.join());
    }

    @ParameterizedTest
    @EnumSource
    void aDeadlineEndsTheCall(Kind kind) {
        assertEquals(
                Status.Code.DEADLINE_EXCEEDED,
                statusOf(call(kind, loopback.stub.withDeadlineAfter(100, TimeUnit.MILLISECONDS), "hang"))
                        .getCode());
    }

    @ParameterizedTest
    @EnumSource(names = {"SERVER_STREAM", "BIDI"})
    void leavingTheFlowCancelsTheCall(Kind kind) {
        Flow<SimpleResponse> flow = kind == Kind.BIDI
                ? Grpc.bidiStream(ClientTestCoroutines.sending(this, "a b"), loopback.stub::bidiStreamingRpc)
                : Grpc.stream(out -> loopback.stub.serverStreamingRpc(request("a b"), out));
        assertEquals(response("a"), runBlocking(FlowCoroutines.first(flow)));
        assertTrue(cancelled.join());
    }

    @Generator
    void failing(Emitter<SimpleRequest> out) {
        out.emit(request("hang"));
        Coroutines.await(hangs);
        throw new ArithmeticException();
    }

    @ParameterizedTest
    @EnumSource(names = {"CLIENT_STREAM", "BIDI"})
    void aFailureOfTheRequestsCancelsTheCallAndIsThrown(Kind kind) {
        assertThrows(
                ArithmeticException.class,
                () -> runBlocking(ClientTestCoroutines.call(
                        this, kind, loopback.stub, request(""), ClientTestCoroutines.failing(this))));
        assertTrue(cancelled.join());
    }

    @Suspend
    static SimpleResponse ask(SimpleServiceGrpc.SimpleServiceFutureStub futureStub, SimpleRequest request) {
        SimpleResponse later = Grpc.awaitListenable(futureStub.unaryRpc(request));
        return later;
    }

    @Test
    void aFutureStubCanBeAwaited() {
        var stub = SimpleServiceGrpc.newFutureStub(loopback.channel);
        assertEquals(response("a"), runBlocking(ClientTestCoroutines.ask(stub, request("a end"))));
        assertEquals(
                Status.Code.NOT_FOUND,
                statusOf(ClientTestCoroutines.ask(stub, request("fail"))).getCode());
        CompletableFuture<?> call = future(ClientTestCoroutines.ask(stub, request("hang")));
        hangs.join();
        call.cancel(true);
        assertTrue(cancelled.join());
    }

    @Suspend
    void takeOne(boolean streamsRequests) {
        show(
                streamsRequests
                        ? Grpc.clientStream(Flow.of(request("a b end")), loopback.stub::bidiStreamingRpc)
                        : Grpc.<SimpleResponse>unary(out -> loopback.stub.serverStreamingRpc(request("a b end"), out)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSecondResponseIsNotDroppedInSilence(boolean streamsRequests) {
        assertTrue(statusOf(ClientTestCoroutines.takeOne(this, streamsRequests))
                .getDescription()
                .contains("several responses"));
    }

    @Suspend
    void readOnceTheRequestsAreCancelled() {
        for (SimpleResponse each : Grpc.bidiStream(
                        ClientTestCoroutines.sending(this, "a b end"), loopback.stub::bidiStreamingRpc)
                .each()) {
            while (cleanUps.get() == 0) {
                delay(1);
            }
            show(each);
        }
    }

    @Test
    void theRequestsEndWithTheCallThoughResponsesAreUnread() {
        runBlocking(ClientTestCoroutines.readOnceTheRequestsAreCancelled(this));
        assertEquals(List.of("a", "b"), got);
    }
}
