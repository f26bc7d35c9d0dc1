package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Between jobs and futures. Cancellation crosses in both directions, and no failure is left in a wrapper. */
final class FutureBridge {
    private FutureBridge() {}

    static <T extends @Nullable Object> CompletableFuture<T> toFuture(JobNode job, Supplier<T> result) {
        CompletableFuture<T> future = new CompletableFuture<>();
        job.start();
        job.invokeOnCompletion(cause -> {
            if (cause == null) {
                future.complete(result.get());
            } else if (!future.completeExceptionally(cause)
                    && job.failure() != null
                    && job instanceof Task<?, ?> task
                    && task.hasResult()
                    && !job.sharesFailure()) {
                // The future was cancelled first, so no one else will see this.
                Failures.report(job.context(), cause);
            }
        });
        CompletableFuture<?> unused = future.whenComplete((value, failure) -> job.cancel());
        return future;
    }

    static @Nullable Object await(CompletionStage<?> stage, Continuation<?> caller) {
        requireNonNull(stage, "stage");
        CancellationException cancelled = JobNode.cancellationOf(caller.context());
        if (cancelled != null) {
            cancel(stage);
            throw cancelled;
        }
        Suspension suspension = new Suspension(caller);
        // A stage cannot forget a listener, so the listener forgets the coroutine.
        AtomicReference<@Nullable Suspension> waiting = new AtomicReference<>(suspension);
        stage.handle((value, failure) -> {
            Suspension waiter = waiting.getAndSet(null);
            if (waiter != null) {
                waiter.complete(failure == null ? value : Outcome.failure(unwrap(failure, waiter.context())));
            }
            return null;
        });
        return suspension.suspend(() -> {
            waiting.set(null);
            // The stage may be that of another coroutine, which awaits a third, and so on.
            Trampoline.run(caller.context(), () -> cancel(stage));
        });
    }

    private static Throwable unwrap(Throwable failure, CoroutineContext awaiter) {
        Throwable cause = failure;
        while ((cause instanceof CompletionException || cause instanceof ExecutionException)
                && cause.getCause() != null) {
            cause = requireNonNull(cause.getCause());
        }
        return cause instanceof CancellationException cancellation
                ? JobNode.whenCancelled(cancellation, awaiter)
                : cause;
    }

    private static void cancel(CompletionStage<?> stage) {
        try {
            stage.toCompletableFuture().cancel(true);
        } catch (UnsupportedOperationException notCancellable) {
            // A stage need not offer a way to cancel it.
        }
    }
}
