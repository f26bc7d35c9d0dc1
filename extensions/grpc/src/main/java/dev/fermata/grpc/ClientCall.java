package dev.fermata.grpc;

import static dev.fermata.Coroutines.coroutineScope;

import dev.fermata.Job;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call whose responses are read as a flow. */
final class ClientCall<Q, T> extends Inbound<T> implements ClientResponseObserver<Q, T> {
    @Nullable
    Outbound<Q> requests;

    @Override
    public void beforeStart(ClientCallStreamObserver<Q> starting) {
        starting.disableAutoRequestWithInitial(0);
        call = starting;
        requests = new Outbound<>(starting);
    }

    /** gRPC ignores this once the call has ended. */
    void cancel(Throwable cause) {
        if (call instanceof ClientCallStreamObserver<?> started) {
            started.cancel("The caller has left", cause);
        }
    }

    @Generator
    static <T> void receive(Consumer<StreamObserver<T>> start, Emitter<T> out) {
        ClientCall<Object, T> call = new ClientCall<>();
        try {
            ServerCall.starting(() -> {
                start.accept(call);
                return call;
            });
            call.read(out);
        } catch (Throwable leaving) {
            call.cancel(leaving);
            throw leaving;
        }
    }

    @Generator
    static <Q, T> void exchange(
            Flow<? extends Q> requests, Function<StreamObserver<T>, StreamObserver<Q>> start, Emitter<T> out) {
        ClientCall<Q, T> call = new ClientCall<>();
        StreamObserver<Q> sender = ServerCall.starting(() -> start.apply(call));
        // Only one thread at a time may send on a call or cancel it, so the reader cancels once the sender has ended.
        try {
            coroutineScope(scope -> {
                Job sending = scope.launch(() -> call.send(requests, sender));
                CompletableFuture<?> unused = call.ended.thenRun(sending::cancel);
                call.read(out);
            });
        } catch (Throwable leaving) {
            call.cancel(leaving);
            throw leaving;
        }
    }

    @Suspend
    void send(Flow<? extends Q> messages, StreamObserver<Q> sender) {
        if (requests == null) {
            messages.collect(sender::onNext);
        } else {
            requests.sendAll(messages);
        }
        sender.onCompleted();
    }
}
