package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One run of a generator. It resumes the innermost frame directly, so an element costs the same at any depth. It is
 * also the context of its frames, by which {@code emit} tells them from those of any other coroutine.
 */
final class Generation<T extends @Nullable Object>
        implements Sequence.Cursor<T>, Continuation<@Nullable Void>, CoroutineContext.Element {
    private static final CoroutineContext.Key<Generation<?>> KEY = new CoroutineContext.Key<>("Generation");

    /*
     * from     by                    to
     * IDLE     hasNext               RUNNING
     * RUNNING  emit                  READY
     * READY    next                  IDLE
     * IDLE, READY  close             CLOSING, or DONE if it never started
     * RUNNING, CLOSING  its end      DONE
     */
    private static final int IDLE = 0;
    private static final int RUNNING = 1;
    private static final int READY = 2;
    private static final int CLOSING = 3;
    private static final int DONE = 4;

    private final Sequence<T> sequence;
    /** A number, as each store of a reference pays the collector's barrier. */
    private int state = IDLE;

    private @Nullable Continuation<? super @Nullable Void> innermost;
    private @Nullable T element;
    private @Nullable Throwable failure;

    Generation(Sequence<T> sequence) {
        this.sequence = sequence;
    }

    @Override
    public boolean hasNext() {
        if (state == IDLE) {
            state = RUNNING;
            if (innermost == null) {
                start();
            } else {
                innermost.resume(null);
            }
            throwFailure();
        } else {
            requireNotRunning();
        }
        return state == READY;
    }

    @Override
    @SuppressWarnings("NullAway") // The element is null only if null was emitted.
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The generator has ended");
        }
        T next = element;
        element = null;
        state = IDLE;
        return next;
    }

    @Override
    public void close() {
        requireNotRunning();
        element = null;
        if (innermost == null) {
            state = DONE;
            return;
        }
        state = CLOSING;
        innermost.resumeWithException(new Closed());
        if (failure instanceof Closed closed) {
            // A resource whose close() failed during the unwinding is recorded on the signal.
            failure = null;
            for (Throwable suppressed : closed.getSuppressed()) {
                if (failure == null) {
                    failure = suppressed;
                } else {
                    failure.addSuppressed(suppressed);
                }
            }
        }
        throwFailure();
    }

    Object emit(T value, Continuation<? super @Nullable Void> frame) {
        if (frame != innermost && frame.context() != this) {
            throw new IllegalStateException(
                    "This Yielder has escaped from its generator; only that generator may emit");
        }
        if (state != RUNNING) {
            throw new IllegalStateException("The generator emitted after its iteration was closed");
        }
        element = value;
        if (frame != innermost) {
            innermost = frame;
        }
        state = READY;
        return Intrinsics.COROUTINE_SUSPENDED;
    }

    private void start() {
        try {
            if (sequence.generate(new Yielder<>(this), this) != Intrinsics.COROUTINE_SUSPENDED) {
                resume(null);
            }
        } catch (Throwable thrown) {
            resumeWithException(thrown);
        }
    }

    private void requireNotRunning() {
        if (state == RUNNING || state == CLOSING) {
            throw new IllegalStateException("The generator is running; it cannot use its own iterator");
        }
    }

    private void throwFailure() {
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw Frames.rethrow(thrown);
        }
    }

    @Override
    public void resumeWith(Result<? extends @Nullable Void> result) {
        state = DONE;
        innermost = null;
        failure = result.exceptionOrNull();
    }

    @Override
    public CoroutineContext context() {
        return this;
    }

    @Override
    public CoroutineContext.Key<?> key() {
        return KEY;
    }

    /** Unwinds a generator. It is an error so that {@code catch (Exception e)} lets it pass. */
    private static final class Closed extends Error {
        private static final long serialVersionUID = 1;

        Closed() {
            super("The iteration was closed", null, true, false);
        }
    }
}
