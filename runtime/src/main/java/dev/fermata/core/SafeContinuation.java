package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Lets a callback resume a continuation once, from any thread, before, during or after the suspension. */
public final class SafeContinuation<T extends @Nullable Object> implements Continuation<T> {
    private enum Stage {
        UNDECIDED,
        WAITING,
        RESUMED
    }

    private final Continuation<? super T> delegate;

    /*
     * from       by          to        and
     * UNDECIDED  resumeWith  a Result  the suspending thread will take it
     * UNDECIDED  getOrThrow  WAITING   the caller suspends
     * a Result   getOrThrow  RESUMED   the caller goes on without suspending
     * WAITING    resumeWith  RESUMED   the delegate is resumed
     */
    private final AtomicReference<Object> state = new AtomicReference<>(Stage.UNDECIDED);

    /** Guards {@code delegate}, which is resumed only if the caller really suspends. */
    public SafeContinuation(Continuation<? super T> delegate) {
        this.delegate = requireNonNull(delegate, "delegate");
    }

    @Override
    public CoroutineContext context() {
        return delegate.context();
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalStateException if it was resumed before
     */
    @Override
    public void resumeWith(Result<? extends T> result) {
        if (state.compareAndSet(Stage.UNDECIDED, requireNonNull(result, "result"))) {
            return;
        }
        if (!state.compareAndSet(Stage.WAITING, Stage.RESUMED)) {
            throw new IllegalStateException("Already resumed: a continuation takes one result");
        }
        delegate.resumeWith(result);
    }

    /** Gives or throws the outcome if it is there, and else {@link Intrinsics#COROUTINE_SUSPENDED}. Call it once. */
    public @Nullable Object getOrThrow() {
        if (state.compareAndSet(Stage.UNDECIDED, Stage.WAITING)) {
            return Intrinsics.COROUTINE_SUSPENDED;
        }
        if (!(state.get() instanceof Result<?> result)) {
            throw new IllegalStateException("getOrThrow was called twice");
        }
        state.set(Stage.RESUMED);
        return result.getOrThrow();
    }
}
