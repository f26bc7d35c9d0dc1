package dev.fermata.grpc;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.grpc.Loopback.request;
import static dev.fermata.grpc.Loopback.response;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.RootScope;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.StreamObserver;
import io.grpc.testing.protobuf.SimpleRequest;
import io.grpc.testing.protobuf.SimpleResponse;
import io.grpc.testing.protobuf.SimpleServiceGrpc;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A service whose requests are scripts: words to answer with, and then perhaps how to fail or wait. */
final class Echo extends SimpleServiceGrpc.SimpleServiceImplBase {
    static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();

    static volatile SimpleServiceGrpc.SimpleServiceStub backEnd;

    final RootScope scope;
    private final GrpcServer calls;

    Echo(FailureHandler handler) {
        scope = CoroutineScope.open(Dispatchers.DEFAULT.plus(handler));
        calls = new GrpcServer(scope);
    }

    @Override
    public void unaryRpc(SimpleRequest request, StreamObserver<SimpleResponse> out) {
        calls.unary(out, EchoCoroutines.echo(request));
    }

    @Override
    public void serverStreamingRpc(SimpleRequest request, StreamObserver<SimpleResponse> out) {
        calls.stream(out, EchoCoroutines.words(request));
    }

    @Override
    public StreamObserver<SimpleRequest> clientStreamingRpc(StreamObserver<SimpleResponse> out) {
        return calls.clientStream(out, requests -> EchoCoroutines.echoFirst(requests));
    }

    @Override
    public StreamObserver<SimpleRequest> bidiStreamingRpc(StreamObserver<SimpleResponse> out) {
        return calls.bidiStream(out, requests -> requests.flatMap(EchoCoroutines::words));
    }

    @Suspend
    static SimpleResponse echo(SimpleRequest request) {
        return EchoCoroutines.words(request).toList().get(0);
    }

    @Suspend
    static SimpleResponse echoFirst(Flow<SimpleRequest> requests) {
        return echo(requests.first());
    }

    @Generator
    static void words(SimpleRequest request, Emitter<SimpleResponse> out) throws StatusException {
        for (String word : request.getRequestMessage().split(" ", -1)) {
            delay(1);
            switch (word) {
                case "status" -> throw Status.NOT_FOUND.withDescription("gone").asException();
                case "secret" ->
                    throw new IllegalStateException(
                            "secret", Status.ABORTED.withDescription("secret").asException());
                case "deadline" -> out.emit(response(Context.current().getDeadline() != null));
                case "hang" -> hang();
                case "dirty" -> {
                    StatusException status = Status.NOT_FOUND.asException();
                    status.addSuppressed(new IllegalStateException("rollback"));
                    throw status;
                }
                case "saga" -> {
                    try {
                        hang();
                    } finally {
                        EVENTS.add(nonCancellable(() -> Grpc.unary(backEnd::unaryRpc, request("undone")))
                                .getResponseMessage());
                    }
                }
                case "slow" -> {
                    EVENTS.add("slow");
                    delay(200);
                }
                default -> out.emit(response(word));
            }
        }
    }

    @Suspend
    static void hang() {
        try {
            EVENTS.add("hangs");
            awaitCancellation();
        } finally {
            EVENTS.add("cancelled");
        }
    }
}
