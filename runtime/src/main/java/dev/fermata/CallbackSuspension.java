package dev.fermata;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.fermata.core.Continuation;
import dev.fermata.core.Result;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The suspension that {@code suspendCancellableCoroutine} hands to a user's code, which may misuse it in any way. */
final class CallbackSuspension<T extends @Nullable Object> extends Suspension implements CancellableContinuation<T> {
    // Guarded by this.
    private @Nullable Consumer<? super CancellationException> handler;
    private @Nullable CancellationException cancellation;
    private @Nullable Runnable ifDropped;
    private boolean resumed;

    private CallbackSuspension(Continuation<?> caller) {
        super(caller);
    }

    static <T extends @Nullable Object> @Nullable Object run(
            Consumer<? super CancellableContinuation<T>> block, Continuation<?> caller) {
        JobNode.ensureActive(caller);
        CallbackSuspension<T> suspension = new CallbackSuspension<>(caller);
        suspension.watchJob();
        try {
            block.accept(suspension);
        } catch (Throwable thrown) {
            suspension.abandon();
            throw thrown;
        }
        return suspension.getOrThrow();
    }

    /** Ends a suspension whose caller throws instead of waiting: what it set up is undone, and a value cleaned up. */
    private void abandon() {
        leaveJob();
        Runnable cleanUp = null;
        if (!cancel()) {
            synchronized (this) {
                cleanUp = ifDropped;
            }
        }
        if (cleanUp != null) {
            Failures.guard(context(), cleanUp);
        }
    }

    @Override
    public void resumeWith(Result<? extends T> result) {
        offer(requireNonNull(result, "result"), null);
    }

    @Override
    public void resume(T value, Consumer<? super T> cleanUp) {
        requireNonNull(cleanUp, "cleanUp");
        offer(Result.<T>success(value), () -> cleanUp.accept(value));
    }

    private void offer(Result<?> result, @Nullable Runnable cleanUp) {
        boolean won;
        synchronized (this) {
            if (resumed) {
                throw new IllegalStateException("Already resumed: a continuation takes one result");
            }
            resumed = true;
            won = claim(Outcome.of(result, requireNonNullElse(cleanUp, Outcome.NEVER_DROP)));
            ifDropped = won ? cleanUp : null;
        }
        if (won) {
            wake();
        } else if (cleanUp != null) {
            Failures.guard(context(), cleanUp);
        }
    }

    @Override
    public boolean cancel() {
        return cancel(new CancellationException("The continuation was cancelled"));
    }

    @Override
    void onCancelled(CancellationException cause) {
        Consumer<? super CancellationException> installed;
        synchronized (this) {
            cancellation = cause;
            installed = handler;
        }
        if (installed != null) {
            Failures.guard(context(), () -> installed.accept(cause));
        }
    }

    @Override
    public void invokeOnCancellation(Consumer<? super CancellationException> newHandler) {
        CancellationException cause;
        synchronized (this) {
            if (handler != null) {
                throw new IllegalStateException("This continuation has a cancellation handler already");
            }
            handler = requireNonNull(newHandler, "handler");
            if (cancellation == null) {
                return;
            }
            cause = cancellation;
        }
        Failures.guard(context(), () -> newHandler.accept(cause));
    }
}
