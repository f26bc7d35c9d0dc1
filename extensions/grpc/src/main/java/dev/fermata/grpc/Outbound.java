package dev.fermata.grpc;

import static dev.fermata.Coroutines.yieldNow;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import io.grpc.stub.CallStreamObserver;

/** Sends the messages of one call, no faster than the other side takes them. */
final class Outbound<T> {
    /** A sender that is always ready would keep the reader from a thread that they share. */
    private static final int LONGEST_TURN = 16;

    final CallStreamObserver<T> call;
    final Channel<Boolean> readiness = Channel.conflated();
    int sent;

    /** gRPC takes the handler only while it sets a call up. */
    Outbound(CallStreamObserver<T> call) {
        this.call = call;
        call.setOnReadyHandler(() -> readiness.trySend(true));
    }

    @Suspend
    void sendAll(Flow<? extends T> messages) {
        messages.collect(message -> {
            while (!call.isReady()) {
                readiness.receive();
            }
            call.onNext(requireNonNull(message, "gRPC cannot send null"));
            if (++sent % LONGEST_TURN == 0) {
                yieldNow();
            }
        });
    }
}
