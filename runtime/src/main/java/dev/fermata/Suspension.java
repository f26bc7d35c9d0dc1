package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One cancellable suspension. Deciding the outcome is apart from waking the coroutine, so that a channel can do the
 * first under its lock and the second outside it.
 *
 * <pre>
 * field      set once by                          meaning
 * outcome    claim or cancel, whichever is first  decided
 * awake      wake, called by that winner          the coroutine may go on
 * suspended  getOrThrow, if not yet awake         wake must dispatch it
 * </pre>
 */
final class Suspension<T extends @Nullable Object> extends Listener implements CancellableContinuation<T> {
    private final Continuation<@Nullable Object> delegate;
    private final @Nullable JobNode job;
    private final List<Task<?, ?>> awaited;

    // Guarded by this.
    private @Nullable Result<?> outcome;
    private @Nullable Runnable ifDropped;
    private @Nullable Consumer<? super CancellationException> handler;
    private @Nullable CancellationException cancellation;
    private boolean resumed;
    private boolean awake;
    private boolean suspended;

    private Suspension(Continuation<?> delegate, List<Task<?, ?>> awaited) {
        this.awaited = awaited;
        this.delegate = Frames.expecting(delegate);
        this.job = JobNode.of(delegate.context());
    }

    /** Begins a suspension of {@code caller}, or throws if its job is cancelled. End it with {@link #getOrThrow}. */
    static <T extends @Nullable Object> Suspension<T> begin(Continuation<?> caller) {
        return begin(caller, List.of());
    }

    /** Like {@link #begin(Continuation)}, for a caller that waits for these tasks. */
    static <T extends @Nullable Object> Suspension<T> begin(Continuation<?> caller, List<Task<?, ?>> awaited) {
        Suspension<T> suspension = new Suspension<>(caller, awaited);
        JobNode job = suspension.job;
        if (job != null) {
            job.listen(suspension);
            CancellationException cause = job.cancellation();
            if (cause != null) {
                job.unlisten(suspension);
                throw Frames.rethrow(suspension.toThrow(cause));
            }
        }
        return suspension;
    }

    /** A child's failure cancels its parent, which should still get that failure from its {@code await}. */
    private Throwable toThrow(CancellationException cause) {
        for (Task<?, ?> task : awaited) {
            Throwable failure = task.failure();
            if (failure != null && task.sharesFailure()) {
                return failure;
            }
        }
        return new Cancellation(cause);
    }

    /** Ends a suspension whose caller throws instead of waiting: what it set up is undone, and a value cleaned up. */
    void abandon() {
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

    /** Gives or throws the outcome if it is there, and else suspends. */
    @Nullable
    Object getOrThrow() {
        Result<?> result;
        synchronized (this) {
            if (!awake) {
                suspended = true;
                return Intrinsics.COROUTINE_SUSPENDED;
            }
            result = requireNonNull(outcome);
        }
        return result.getOrThrow();
    }

    /** Decides the outcome, unless that is done. The winner must call {@link #wake}. */
    synchronized boolean claim(Result<?> result, @Nullable Runnable cleanUp) {
        if (outcome != null) {
            return false;
        }
        outcome = result;
        ifDropped = cleanUp;
        return true;
    }

    void wake() {
        if (job != null) {
            job.unlisten(this);
        }
        Result<?> result;
        Runnable cleanUp;
        synchronized (this) {
            awake = true;
            if (!suspended) {
                return;
            }
            result = requireNonNull(outcome);
            cleanUp = ifDropped;
        }
        // A coroutine that runs in place may throw out of its completion, and others may be waiting to be woken.
        try {
            DispatchedContinuation.of(delegate).deliver(result, cleanUp);
        } catch (Throwable thrown) {
            Failures.report(context(), thrown);
        }
    }

    @Override
    public void resumeWith(Result<? extends T> result) {
        resume(requireNonNull(result, "result"), (Runnable) null);
    }

    @Override
    public void resume(T value, Consumer<? super T> cleanUp) {
        requireNonNull(cleanUp, "cleanUp");
        resume(Result.<T>success(value), () -> cleanUp.accept(value));
    }

    private void resume(Result<?> result, @Nullable Runnable cleanUp) {
        boolean won;
        synchronized (this) {
            if (resumed) {
                throw new IllegalStateException("Already resumed: a continuation takes one result");
            }
            resumed = true;
            won = claim(result, cleanUp);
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
    void onJobCancelled(CancellationException cause) {
        cancel(cause);
    }

    private boolean cancel(CancellationException cause) {
        Consumer<? super CancellationException> installed;
        Result<?> result = Result.failure(toThrow(cause));
        synchronized (this) {
            if (!claim(result, null)) {
                return false;
            }
            cancellation = cause;
            installed = handler;
        }
        if (installed != null) {
            Failures.guard(context(), () -> installed.accept(cause));
        }
        wake();
        return true;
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

    @Override
    public synchronized boolean isActive() {
        return outcome == null;
    }

    @Override
    public CoroutineContext context() {
        return delegate.context();
    }

    @Nullable
    CoroutineStackFrame frame() {
        return delegate instanceof CoroutineStackFrame frame ? frame : null;
    }
}
