package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNull;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.carried.CarriedValues;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.Interrupts;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.dispatch.ThreadElements;
import dev.fermata.internal.dispatch.Turn;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.WorkElsewhere;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.threads.Lane;
import dev.fermata.threads.ThreadState;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A job with a body, and the continuation in which that body ends. */
public abstract class Coroutine extends Joinable implements Continuation<@Nullable Object> {
    private static final AtomicReferenceFieldUpdater<Coroutine, @Nullable Object> HELD =
            AtomicReferenceFieldUpdater.newUpdater(Coroutine.class, Object.class, "held");

    /**
     * At first the {@link Start}. Its first turn and its cancellation race to take that, so a body that has not begun
     * ends without its dispatcher. At last the body's value, written before {@code finishBody} and read after completion.
     */
    private volatile @Nullable Object held;

    private boolean returned;

    Coroutine(@Nullable JobNode parent, CoroutineContext inherited) {
        super(parent, inherited);
    }

    /** Gives it the body that {@link #dispatch} will start, and the carried values for that. */
    final void prepare(Body body, @Nullable CarriedValues values) {
        HELD.lazySet(this, new Start(body, values));
    }

    /** Has the dispatcher start the body, and tells whether that was still to begin. */
    final boolean dispatch() {
        if (!(held instanceof Start start)) {
            return false;
        }
        try {
            WorkElsewhere.note(this);
            Turn.of(CarryingFrame.carrying(start, start.values), null).deliver();
        } catch (Throwable thrown) {
            if (start.take() != null) {
                cancelUnchecked();
                finishBody();
            }
            throw thrown;
        }
        return true;
    }

    @Override
    protected final void onCancelled() {
        if (held instanceof Start start && start.take() != null) {
            Lane.offTimer(requireNonNull(cancellation()), this::finishBody);
        }
    }

    /** The continuation that begins the body. */
    private final class Start implements Continuation<@Nullable Object> {
        private @Nullable Body body;

        final @Nullable CarriedValues values;

        Start(Body body, @Nullable CarriedValues values) {
            this.values = values;
            this.body = body;
        }

        /** Gives the body to the first who asks, who must then run it or end the job. */
        @Nullable
        Body take() {
            if (!HELD.compareAndSet(Coroutine.this, this, null)) {
                return null;
            }
            Body taken = body;
            body = null;
            return taken;
        }

        @Override
        public CoroutineContext context() {
            return Coroutine.this.context();
        }

        @Override
        public void resumeWith(Result<?> result) {
            if (result.isSuccess()) {
                resume(null);
            } else if (take() != null) {
                Coroutine.this.resumeWith(result);
            }
        }

        @Override
        public void resume(@Nullable Object unused) {
            Body unstarted = take();
            if (unstarted == null) {
                return;
            }
            Object outcome;
            try {
                ensureActive(context());
                outcome = unstarted.run(Coroutine.this);
            } catch (Throwable thrown) {
                Coroutine.this.resumeWithException(thrown);
                return;
            }
            if (outcome != Intrinsics.COROUTINE_SUSPENDED) {
                Coroutine.this.resume(outcome);
            }
        }
    }

    /** Runs {@code body} on this thread up to its first suspension, with the carried values that the thread has. */
    final void runHere(Body body) {
        Object outcome;
        ThreadState state = ThreadState.enterScope(ThreadElements.of(context()));
        try {
            outcome = body.run(this);
        } catch (StackOverflowError overflow) {
            // A first failure loads classes, for which there may be too little stack here.
            ThreadState.leaveScope(state);
            Turn.resume(CarryingFrame.carrying(this), Outcome.failure(overflow));
            return;
        } catch (Throwable thrown) {
            // Whether it answers an interrupt can be told only while the flag is still set.
            Throwable classified = classify(thrown);
            ThreadState.leaveScope(state);
            onBodyEnding(true);
            finishWith(classified);
            return;
        }
        ThreadState.leaveScope(state);
        if (outcome != Intrinsics.COROUTINE_SUSPENDED) {
            onBodyEnding(true);
            finishWithValue(outcome);
        }
    }

    /** Called on the body's thread, before the job hears of its end; {@code isInPlace} if that is within {@link #runHere}. */
    void onBodyEnding(boolean isInPlace) {}

    @Override
    public final void resume(@Nullable Object result) {
        onBodyEnding(false);
        finishWithValue(result);
    }

    private void finishWithValue(@Nullable Object result) {
        HELD.lazySet(this, result);
        returned = true;
        finishBody();
    }

    @Override
    public final void resumeWith(Result<?> result) {
        Throwable thrown = result.exceptionOrNull();
        if (thrown == null) {
            resume(result.getOrNull());
            return;
        }
        // Taking the values takes the thread elements off, and with them an interrupt.
        Throwable classified = classify(thrown);
        onBodyEnding(false);
        finishWith(classified);
    }

    private void finishWith(Throwable thrown) {
        if (!(thrown instanceof CancellationException cancellation)) {
            fail(thrown);
        } else if (isCancelled() || Cancellation.isMeantFor(this, cancellation)) {
            cancel(cancellation);
            // These are from resources that failed to close on the way out.
            Arrays.stream(cancellation.getSuppressed())
                    .filter(other -> !(other instanceof CancellationException))
                    .forEach(this::fail);
        } else {
            // A scope throws it at its caller, who may yet catch it.
            fail(failsParent() ? new CancelledElsewhereException(cancellation) : cancellation);
        }
        finishBody();
    }

    /** In a cancelled job, a blocking call's answer to the interrupt is that cancellation. */
    private Throwable classify(Throwable thrown) {
        CancellationException cause = cancellation();
        if (cause == null || thrown instanceof CancellationException || !Interrupts.isAnswer(thrown, context())) {
            return thrown;
        }
        CancellationException cancellation = Cancellation.copyOf(cause, this);
        Arrays.stream(thrown.getSuppressed()).forEach(cancellation::addSuppressed);
        return cancellation;
    }

    /** Whether the body of a completed coroutine gave a value and nothing failed, even if it was cancelled. */
    final boolean hasValue() {
        return returned && failure() == null;
    }

    final @Nullable Object value() {
        return held;
    }
}
