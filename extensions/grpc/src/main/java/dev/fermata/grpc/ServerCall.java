package dev.fermata.grpc;

import static dev.fermata.Coroutines.mayThrow;

import dev.fermata.CoroutineStart;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.Frames;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call that a coroutine answers. Its status is sent once that has ended, so no two threads write to it. */
final class ServerCall<T> {
    private static final Context.Key<Boolean> IS_COROUTINE = Context.key("answered by a coroutine");

    private final ServerCallStreamObserver<T> call;
    final Outbound<T> responses;

    // Written by the coroutine, and read once it has completed.
    boolean isAnswered;

    @Nullable
    Exception status;

    ServerCall(ServerCallStreamObserver<T> call) {
        this.call = call;
        this.responses = new Outbound<>(call);
    }

    /**
     * Starts a call that a coroutine makes. If that is a handler whose own call is over, it is cancelled too, and so gets here only
     * in {@code nonCancellable}. Its clean-up must not fail for the old call's sake.
     */
    static <R extends @Nullable Object> R starting(Supplier<R> call) {
        Context current = Context.current();
        if (!current.isCancelled() || IS_COROUTINE.get(current) == null) {
            return call.get();
        }
        Context free = current.fork();
        Context before = free.attach();
        try {
            return call.get();
        } finally {
            free.detach(before);
        }
    }

    void answer(RootScope scope, Flow<? extends T> messages) {
        Context answering = Context.current().withValue(IS_COROUTINE, true);
        Context before = answering.attach();
        Job job;
        try {
            job = scope.launch(CoroutineContext.EMPTY, CoroutineStart.LAZY, ServerCallCoroutines.send(this, messages));
        } catch (IllegalStateException closed) {
            end(new CancellationException());
            return;
        } finally {
            answering.detach(before);
        }
        call.setOnCancelHandler(job::cancel);
        job.invokeOnCompletion(this::end);
        job.start();
    }

    /** A status is an answer, and no failure of the scope. */
    @Suspend
    void send(Flow<? extends T> messages) {
        try {
            mayThrow(StatusException.class);
            responses.sendAll(messages);
            isAnswered = true;
        } catch (StatusException | StatusRuntimeException thrown) {
            status = thrown;
            // What went wrong on the way out is for the scope.
            List<Throwable> others = List.of(thrown.getSuppressed());
            if (!others.isEmpty()) {
                others.stream().skip(1).forEach(others.get(0)::addSuppressed);
                throw Frames.rethrow(others.get(0));
            }
        }
    }

    private void end(@Nullable Throwable cause) {
        if (call.isCancelled()) {
            return;
        }
        if (isAnswered) {
            call.onCompleted();
        } else if (status != null) {
            call.onError(status);
        } else if (cause instanceof CancellationException) {
            call.onError(Status.UNAVAILABLE
                    .withDescription("The server is shutting down")
                    .asException());
        } else {
            // The cause is for the server's interceptors, and is not sent.
            call.onError(Status.UNKNOWN.withCause(cause).asException());
        }
    }
}
