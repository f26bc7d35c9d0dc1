package dev.fermata.internal.waits;

import static dev.fermata.internal.support.Failures.guarded;
import static java.util.Objects.requireNonNull;

import dev.fermata.CancellableContinuation;
import dev.fermata.core.Continuation;
import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Trampoline;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The suspension that {@code suspendCancellableCoroutine} hands to a user's code, which may misuse it in any way. */
public final class CallbackSuspension<T extends @Nullable Object> extends Suspension
        implements CancellableContinuation<T> {
    // Guarded by this.
    private @Nullable Consumer<? super CancellationException> handler;
    private @Nullable CancellationException cancellation;
    private @Nullable Runnable ifDropped;

    private CallbackSuspension(Continuation<?> caller) {
        super(caller);
    }

    public static <T extends @Nullable Object> @Nullable Object run(
            Consumer<? super CancellableContinuation<T>> block, Continuation<?> caller) {
        Headroom.require();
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
        if (!cancelItself()) {
            synchronized (this) {
                cleanUp = ifDropped;
            }
        }
        if (cleanUp != null) {
            Trampoline.callBack(guarded(context(), cleanUp));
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
        Headroom.require();
        boolean won;
        synchronized (this) {
            if (!isFirstOffer()) {
                throw new IllegalStateException("Already resumed: a continuation takes one result");
            }

            won = claim(Outcome.of(result, cleanUp));
            ifDropped = won ? cleanUp : null;
        }
        if (won) {
            wake();
        } else if (cleanUp != null) {
            Trampoline.callBack(guarded(context(), cleanUp));
        }
    }

    @Override
    boolean mayCancelOnTimer() {
        return false;
    }

    @Override
    protected boolean isForCoroutines() {
        return false;
    }

    @Override
    protected boolean isForOutside() {
        return true;
    }

    @Override
    public boolean cancel() {
        Headroom.requireToLoad(1);
        return cancelItself();
    }

    private boolean cancelItself() {
        return cancel(new CancellationException("The continuation was cancelled"));
    }

    @Override
    public void onCancelled(CancellationException cause) {
        Consumer<? super CancellationException> installed;
        synchronized (this) {
            cancellation = cause;
            installed = handler;
        }
        if (installed != null) {
            Trampoline.callBack(guarded(context(), () -> installed.accept(cause)));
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
        Trampoline.callBack(guarded(context(), () -> newHandler.accept(cause)));
    }
}
