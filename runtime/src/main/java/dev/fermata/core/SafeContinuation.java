package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import dev.fermata.threads.Headroom;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Lets a callback resume a continuation once, from any thread, before, during or after the suspension. A hand-written twin
 * hands this to its callback, and returns what {@link #getOrThrow} gives.
 *
 * @param <T> the type of the value
 */
public final class SafeContinuation<T extends @Nullable Object> implements Continuation<T> {
    /*
     * bit      set by                                 meaning
     * RESUMED  the first resume                       any other throws
     * STORED   that resume, unless it finds ASKED     the outcome may be read
     * ASKED    getOrThrow                             without STORED, the caller has suspended
     *
     * Whichever of STORED and ASKED comes second passes the outcome on.
     */
    private static final int RESUMED = 1;
    private static final int STORED = 2;
    private static final int ASKED = 4;

    @SuppressWarnings("rawtypes") // A class literal is raw.
    private static final AtomicIntegerFieldUpdater<SafeContinuation> STATE =
            AtomicIntegerFieldUpdater.newUpdater(SafeContinuation.class, "state");

    private final Continuation<? super T> delegate;
    private volatile int state;

    /** A value or a {@link Failure}. */
    private @Nullable Object outcome;

    /**
     * Guards a continuation.
     *
     * @param delegate is resumed only if the caller really suspends, on the thread that resumes this
     */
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
        Throwable failure = requireNonNull(result, "result").exceptionOrNull();
        if (offer(failure == null ? result.getOrNull() : new Failure(failure))) {
            delegate.resumeWith(result);
        }
    }

    @Override
    public void resume(@Nullable T value) {
        if (offer(value)) {
            delegate.resume(value);
        }
    }

    /** Tells whether the caller has suspended; if not, it will take {@code offered} itself. */
    private boolean offer(@Nullable Object offered) {
        Headroom.require();
        int seen;
        do {
            seen = state;
            if ((seen & RESUMED) != 0) {
                throw new IllegalStateException("Already resumed: a continuation takes one result");
            }
        } while (!STATE.compareAndSet(this, seen, seen | RESUMED));
        if ((seen & ASKED) != 0) {
            return true;
        }
        outcome = offered;
        return (STATE.getAndAdd(this, STORED) & ASKED) != 0;
    }

    /**
     * Gives or throws the outcome, if the callback has come already.
     *
     * @return the value, or else {@link Intrinsics#COROUTINE_SUSPENDED}
     * @throws IllegalStateException if this was called before
     */
    public @Nullable Object getOrThrow() {
        if ((state & ASKED) != 0) {
            throw new IllegalStateException("getOrThrow was called twice");
        }
        if ((STATE.getAndAdd(this, ASKED) & STORED) == 0) {
            return Intrinsics.COROUTINE_SUSPENDED;
        }
        if (outcome instanceof Failure failure) {
            throw Failure.sneak(failure.exception());
        }
        return outcome;
    }
}
