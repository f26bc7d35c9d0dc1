package dev.fermata.grpc;

import dev.fermata.CancellableContinuation;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.StreamObserver;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Resumes the caller of a unary call when its status has come, which may still be a failure after the response. */
final class OneResponse<T> implements ClientResponseObserver<Object, T> {
    private final CancellableContinuation<T> caller;
    private @Nullable T response;
    private int responses;

    private @Nullable ClientCallStreamObserver<Object> call;

    OneResponse(CancellableContinuation<T> caller) {
        this.caller = caller;
    }

    /** The failure of a call that should have one response, and has this many. */
    static StatusRuntimeException miscounted(int responses) {
        return Status.INTERNAL
                .withDescription(
                        responses == 0
                                ? "The call ended without a response"
                                : "The call has several responses. Read it as a flow, with Grpc.stream or Grpc.bidiStream.")
                .asRuntimeException();
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<Object> starting) {
        call = starting;
    }

    /** Starts the call, and then has a cancellation of the caller cancel it. */
    void start(Consumer<StreamObserver<T>> starter) {
        ServerCall.starting(() -> {
            starter.accept(this);
            return this;
        });
        ClientCallStreamObserver<Object> started = call;
        if (started != null) {
            caller.invokeOnCancellation(cause -> started.cancel("The caller was cancelled", cause));
        }
    }

    @Override
    public void onNext(T value) {
        response = value;
        if (++responses == 2 && call != null) {
            call.cancel("The caller takes one response", null);
        }
    }

    @Override
    public void onError(Throwable failure) {
        caller.resumeWithException(responses > 1 ? miscounted(responses) : failure);
    }

    @Override
    public void onCompleted() {
        if (response == null || responses > 1) {
            onError(miscounted(responses));
        } else {
            caller.resume(response);
        }
    }
}
