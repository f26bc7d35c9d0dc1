package dev.fermata.grpc;

import static dev.fermata.Coroutines.suspendCancellableCoroutine;
import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import dev.fermata.CancellableContinuation;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.Frames;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls of gRPC's asynchronous stubs from suspending code.
 *
 * <pre>{@code
 * SimpleResponse one = Grpc.unary(stub::unaryRpc, request);
 * }</pre>
 *
 * If the coroutine is cancelled or leaves a flow early, the call is cancelled. A status arrives as the {@link
 * StatusRuntimeException} that it is. Give the stub the observer itself and no wrapper, or gRPC can neither cancel nor pause it.
 */
public final class Grpc {
    private Grpc() {}

    /**
     * Makes a call with one request and one response.
     *
     * @param call starts it, with the observer that it is given
     * @param <T> the type of the response
     * @return the response
     */
    @Suspend
    public static <T> T unary(Consumer<StreamObserver<T>> call) {
        return suspendCancellableCoroutine(caller -> new OneResponse<T>(caller).start(call));
    }

    /**
     * The same, as in {@code Grpc.unary(stub::load, request)}. From this form javac can always tell the type of the response.
     *
     * @param method a method of a stub
     * @param request its argument
     * @param <Q> the type of the request
     * @param <T> the type of the response
     * @return the response
     */
    @Suspend
    public static <Q, T> T unary(BiConsumer<Q, StreamObserver<T>> method, Q request) {
        return Grpc.<T>unary(answer -> method.accept(request, answer));
    }

    /**
     * A call with one request and a stream of responses. The server is held back once 16 are unread and the network's buffers
     * are full.
     *
     * @param call starts it for each reader, with the observer that it is given
     * @param <T> the type of the responses
     * @return the responses
     */
    public static <T> Flow<T> stream(Consumer<StreamObserver<T>> call) {
        return ClientCallCoroutines.<T>receive(requireNonNull(call, "call"));
    }

    /**
     * The same, as in {@code Grpc.stream(stub::list, request)}. From this form javac can always tell the type of the responses.
     *
     * @param method a method of a stub
     * @param request its argument
     * @param <Q> the type of the request
     * @param <T> the type of the responses
     * @return the responses
     */
    public static <Q, T> Flow<T> stream(BiConsumer<Q, StreamObserver<T>> method, Q request) {
        return Grpc.<T>stream(answers -> method.accept(request, answers));
    }

    /**
     * Makes a call with a stream of requests and one response.
     *
     * @param requests read as fast as the server takes them, and cancelled if it answers first. Their failure cancels the call,
     *     and is thrown here
     * @param call starts it, as in {@code stub::upload}
     * @param <Q> the type of the requests
     * @param <T> the type of the response
     * @return the response
     */
    @Suspend
    public static <Q, T> T clientStream(
            Flow<? extends Q> requests, Function<StreamObserver<T>, StreamObserver<Q>> call) {
        List<T> responses = Grpc.<Q, T>bidiStream(requests, call).take(2).toList();
        if (responses.size() != 1) {
            throw OneResponse.miscounted(responses.size());
        }
        return responses.get(0);
    }

    /**
     * A call with a stream each way. Both run side by side, as in {@link #clientStream} and {@link #stream}.
     *
     * @param requests read afresh for each reader of the responses
     * @param call starts it, as in {@code stub::chat}
     * @param <Q> the type of the requests
     * @param <T> the type of the responses
     * @return the responses
     */
    public static <Q, T> Flow<T> bidiStream(
            Flow<? extends Q> requests, Function<StreamObserver<T>, StreamObserver<Q>> call) {
        return ClientCallCoroutines.<Q, T>exchange(requireNonNull(requests, "requests"), requireNonNull(call, "call"));
    }

    /**
     * Waits for Guava's kind of future, which gRPC's future stubs return. Cancelling the caller cancels it, and so its call.
     *
     * @param future the future
     * @param <T> the type of its value
     * @return its value. Its failure is thrown unwrapped
     * @throws CancelledElsewhereException if someone else has cancelled it
     */
    @Suspend
    @SuppressWarnings("NullAway") // It is the T of the future.
    public static <T extends @Nullable Object> T awaitListenable(ListenableFuture<T> future) {
        try {
            suspendCancellableCoroutine((CancellableContinuation<Boolean> caller) ->
                    future.addListener(() -> caller.resume(true), Runnable::run));
        } catch (CancellationException cancelled) {
            future.cancel(true);
            throw cancelled;
        }
        try {
            return Futures.getDone(future);
        } catch (ExecutionException failed) {
            throw Frames.rethrow(requireNonNull(failed.getCause()));
        } catch (CancellationException cancelled) {
            throw new CancelledElsewhereException(cancelled);
        }
    }
}
