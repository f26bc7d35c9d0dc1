package dev.fermata.grpc;

import dev.fermata.Channel;
import dev.fermata.annotation.Generator;
import dev.fermata.flow.Emitter;
import io.grpc.stub.CallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The messages that come in on one call. gRPC delivers only those that were asked for, which bounds the channel. */
class Inbound<T> implements StreamObserver<T> {
    /** Asking for one at a time would cost each a change of thread. */
    private static final int AHEAD = 16;

    final Channel<T> messages = Channel.unlimited();

    /** Completed when no more will come, though some may be unread. */
    final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    /** Null on a client until gRPC has said, which a stand-in for a stub never does. */
    @Nullable
    CallStreamObserver<?> call;

    @Override
    public final void onNext(T message) {
        messages.trySend(message);
    }

    @Override
    public final void onError(Throwable failure) {
        ended.complete(true);
        messages.close(failure);
    }

    @Override
    public final void onCompleted() {
        ended.complete(true);
        messages.close();
    }

    @Generator
    final void read(Emitter<T> out) {
        request(AHEAD);
        int taken = 0;
        for (T message : messages.each()) {
            out.emit(message);
            if (++taken == AHEAD / 2) {
                request(taken);
                taken = 0;
            }
        }
    }

    final void request(int count) {
        if (call != null) {
            call.request(count);
        }
    }
}
