package dev.fermata.internal.frames;

import dev.fermata.carried.CarriedValues;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.debug.Traces;
import dev.fermata.linkage.Frames;
import dev.fermata.threads.ThreadState;
import org.jspecify.annotations.Nullable;

/**
 * One run of a generator. It resumes the innermost frame directly, so an element costs the same at any depth. It is
 * also the context of its frames, by which {@code emit} tells them from those of any other coroutine.
 */
public final class Generation<T extends @Nullable Object>
        implements Continuation<@Nullable Void>, CoroutineStackFrame, CoroutineContext.Element {
    private static final CoroutineContext.Key<Generation<?>> KEY = new CoroutineContext.Key<>("Generation");

    /*
     * from              by        to
     * NEW, IDLE         advance   RUNNING
     * RUNNING           emit      READY
     * READY             take      IDLE
     * IDLE, READY       close     CLOSING
     * NEW               close     DONE
     * RUNNING, CLOSING  its end   DONE
     */
    private static final int NEW = -1;
    private static final int IDLE = 0;
    private static final int RUNNING = 1;
    private static final int READY = 2;
    private static final int CLOSING = 3;
    private static final int DONE = 4;

    /** A number, as each store of a reference pays the collector's barrier. */
    private int state = NEW;

    /** The frame that emitted last; null if that is the outermost. */
    private @Nullable Continuation<? super @Nullable Void> innermost;

    private @Nullable CarriedValues values;
    private @Nullable T element;
    private @Nullable Throwable failure;

    /** Runs the generator until it has an element, and says whether it has. */
    public boolean advance(ContinuationImpl outermost) {
        if (state <= IDLE) {
            state = RUNNING;
            if (CarriedValues.areInUse()) {
                withOwnValues(() -> run(outermost));
            } else {
                try {
                    run(outermost);
                } finally {
                    CarriedValues.clearFirstLocals();
                }
            }
        } else if (state != READY) {
            requireNotRunning();
        }
        return state == READY;
    }

    private void run(ContinuationImpl outermost) {
        if (innermost != null) {
            innermost.resume(null);
            throwFailure();
            return;
        }
        try {
            if (outermost.start() != Intrinsics.COROUTINE_SUSPENDED) {
                state = DONE;
            }
        } catch (Throwable thrown) {
            state = DONE;
            Traces.leaves(thrown, outermost);
            throw thrown;
        }
    }

    /** A generator is a coroutine of its own. It begins with a copy of its consumer's values. */
    private void withOwnValues(Runnable turn) {
        ThreadState outer =
                ThreadState.enterTurn(values != null ? values : ThreadState.capture(), ThreadState.elements());
        try {
            turn.run();
        } finally {
            values = state == DONE ? null : ThreadState.capture();
            ThreadState.leaveTurn(outer);
        }
    }

    @SuppressWarnings("NullAway") // The element is null only if null was emitted.
    public T take() {
        T next = element;
        element = null;
        state = IDLE;
        return next;
    }

    public void close(ContinuationImpl outermost) {
        requireNotRunning();
        element = null;
        if (state == NEW || state == DONE) {
            state = DONE;
            return;
        }
        state = CLOSING;
        withOwnValues(() -> (innermost != null ? innermost : outermost).resumeWithException(new Closed()));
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

    public Object emit(T value, Continuation<? super @Nullable Void> frame) {
        boolean isOutermost = frame instanceof ContinuationImpl own && own.callerFrame() == this;
        if (!isOutermost && frame != innermost && frame.context() != this) {
            throw new IllegalStateException(
                    "This Yielder has escaped from its generator; only that generator may emit");
        }
        if (state != RUNNING) {
            throw new IllegalStateException("The generator emitted after its iteration was closed");
        }
        element = value;
        Continuation<? super @Nullable Void> inner = isOutermost ? null : frame;
        if (inner != innermost) {
            innermost = inner;
        }
        state = READY;
        return Intrinsics.COROUTINE_SUSPENDED;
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
    public @Nullable CoroutineStackFrame callerFrame() {
        return null;
    }

    @Override
    public @Nullable StackTraceElement stackTraceElement() {
        return null;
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
