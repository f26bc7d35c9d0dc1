package dev.fermata.grpc;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.FailureHandler;
import dev.fermata.RootScope;
import dev.fermata.annotation.Generator;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * Answers the calls of a gRPC service with coroutines, each a child of one scope.
 *
 * <pre>{@code
 * public void unaryRpc(SimpleRequest request, StreamObserver<SimpleResponse> out) {
 *     calls.unary(out, EchoCoroutines.echo(request));
 * }
 * }</pre>
 *
 * Call one method of this class in each method of the service, before that returns.
 *
 * <ul>
 *   <li>The coroutine has the call's {@code Context}, and so passes its deadline on to the calls that it makes.
 *   <li>It is cancelled if the client leaves or the deadline passes.
 *   <li>If it throws a {@link StatusException} or a {@link StatusRuntimeException}, the client gets that. For any other failure the
 *       client gets {@code UNKNOWN} with no message, and the scope's {@link FailureHandler} gets the failure.
 *   <li>Once the scope is shut down, new calls and those that it cancels get {@code UNAVAILABLE}.
 * </ul>
 */
public final class GrpcServer {
    private final RootScope scope;

    /**
     * Answers in {@code scope}.
     *
     * @param scope gives the dispatcher. Its {@code shutdown} lets the calls that are running finish
     */
    public GrpcServer(RootScope scope) {
        this.scope = requireNonNull(scope, "scope");
    }

    /**
     * Answers with one response.
     *
     * @param out the observer that the service's method was given
     * @param response gives it
     * @param <T> its type
     */
    public <T> void unary(StreamObserver<T> out, Block<? extends T, ?> response) {
        stream(out, GrpcServerCoroutines.<T>only(requireNonNull(response, "response")));
    }

    /**
     * Answers with a stream.
     *
     * @param out the observer that the service's method was given
     * @param responses read as fast as the client takes them
     * @param <T> their type
     */
    public <T> void stream(StreamObserver<T> out, Flow<? extends T> responses) {
        new ServerCall<>(serverSide(out)).answer(scope, requireNonNull(responses, "responses"));
    }

    /**
     * Answers a stream of requests with one response.
     *
     * @param out the observer that the service's method was given
     * @param response gives it for the requests, which can be read once. The client is held back while they are not
     * @param <Q> the type of the requests
     * @param <T> the type of the response
     * @return what the service's method must return
     */
    public <Q, T> StreamObserver<Q> clientStream(
            StreamObserver<T> out, Function<Flow<Q>, ? extends Block<? extends T, ?>> response) {
        return this.<Q, T>bidiStream(out, requests -> GrpcServerCoroutines.<T>only(response.apply(requests)));
    }

    /**
     * Answers a stream of requests with a stream.
     *
     * @param out the observer that the service's method was given
     * @param responses gives them for the requests, as in {@link #clientStream} and {@link #stream}
     * @param <Q> the type of the requests
     * @param <T> the type of the responses
     * @return what the service's method must return
     */
    public <Q, T> StreamObserver<Q> bidiStream(
            StreamObserver<T> out, Function<Flow<Q>, ? extends Flow<? extends T>> responses) {
        ServerCallStreamObserver<T> call = serverSide(out);
        call.disableAutoRequest();
        Inbound<Q> requests = new Inbound<>();
        requests.call = call;
        AtomicBoolean isRead = new AtomicBoolean();
        Flow<Q> once = Flow.of(requests).<Q>flatMap(inbound -> {
            if (isRead.getAndSet(true)) {
                throw new IllegalStateException("The requests of a call can be read only once. Keep them with toList.");
            }
            return InboundCoroutines.read(inbound);
        });
        stream(call, Flow.of(once).<T>flatMap(responses::apply));
        return requests;
    }

    @Generator
    static <T> void only(Block<? extends T, ?> response, Emitter<T> out) throws Throwable {
        out.emit(response.get());
    }

    private static <T> ServerCallStreamObserver<T> serverSide(StreamObserver<T> out) {
        if (out instanceof ServerCallStreamObserver<T> call) {
            return call;
        }
        throw new IllegalArgumentException(
                "Pass the observer that gRPC gave to the service's method. In a test, call the"
                        + " service through a server, or call the suspending method itself.");
    }
}
