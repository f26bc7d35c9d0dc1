package dev.fermata.internal.coroutines;

import static dev.fermata.internal.support.Failures.guarded;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.debug.Traces;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Trampoline;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Awaits a future. Cancellation crosses in both directions, and a failure comes without the future's wrapper. */
public final class FutureBridge {
    private FutureBridge() {}

    public static @Nullable Object await(CompletionStage<?> stage, Continuation<?> caller) {
        requireNonNull(stage, "stage");
        Headroom.require();
        CancellationException cancelled = JobNode.cancellationOf(caller.context());
        if (cancelled != null) {
            AbandonedFutures.giveUp(stage, false);
            throw cancelled;
        }
        boolean isOfJob = stage instanceof JobFuture<?> own && own.isDirect;
        Suspension suspension = new Suspension(caller) {
            @Override
            protected boolean isForCoroutines() {
                return isOfJob;
            }

            @Override
            protected boolean isForOutside() {
                return !isOfJob;
            }
        };
        // A stage cannot forget a listener, so the listener forgets the coroutine.
        AtomicReference<@Nullable Suspension> waiting = new AtomicReference<>(suspension);
        stage.handle((value, failure) -> {
            Suspension waiter = waiting.getAndSet(null);
            if (waiter != null) {
                waiter.complete(
                        failure == null
                                ? Outcome.value(value, null)
                                : Outcome.failure(toThrow(isOfJob ? failure : unwrap(failure), waiter.context())));
            }
            return null;
        });
        try {
            return suspension.suspend(() -> {
                waiting.set(null);
                // The stage may be that of another coroutine, which awaits a third, and so on.
                Trampoline.run(guarded(caller.context(), () -> AbandonedFutures.giveUp(stage, true)));
            });
        } catch (Exception alreadyFailed) {
            // It was made on another stack, so it gets its callers now, as it would have after a wait.
            if (caller instanceof CoroutineStackFrame frame && !(alreadyFailed instanceof CancellationException)) {
                Traces.addCallers(
                        alreadyFailed, frame, CoroutineStackFrame::callerFrame, CoroutineStackFrame::stackTraceElement);
            }
            throw alreadyFailed;
        }
    }

    /** A future wraps a failure once at most, and never in a subclass. */
    private static Throwable unwrap(Throwable failure) {
        return failure.getClass() == CompletionException.class
                ? requireNonNullElse(failure.getCause(), failure)
                : failure;
    }

    private static Throwable toThrow(Throwable failure, CoroutineContext awaiter) {
        return failure instanceof CancellationException cancellation
                ? JobNode.whenCancelled(cancellation, awaiter)
                : failure;
    }
}
