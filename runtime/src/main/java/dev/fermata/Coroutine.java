package dev.fermata;

import static dev.fermata.Coroutines.ensureActive;
import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A job with a body, and the continuation in which that body ends. */
abstract sealed class Coroutine extends JobNode implements Continuation<@Nullable Object> permits Task, ScopeJob {
    /** How the body ended. It is written before {@code finishBody} and read after completion. */
    private @Nullable Object value;

    private boolean returned;

    Coroutine(@Nullable JobNode parent, CoroutineContext inherited) {
        super(parent, inherited);
    }

    /** Has the dispatcher start {@code body}, unless the job is cancelled by then. */
    final void dispatch(Body body) {
        Turn.of(new Start(body), null).deliver();
    }

    /** The continuation that begins the body. */
    private final class Start implements Continuation<@Nullable Object> {
        private @Nullable Body body;

        Start(Body body) {
            this.body = body;
        }

        @Override
        public CoroutineContext context() {
            return Coroutine.this.context();
        }

        @Override
        public void resumeWith(Result<?> result) {
            if (result.isSuccess()) {
                resume(null);
            } else {
                Coroutine.this.resumeWith(result);
            }
        }

        @Override
        public void resume(@Nullable Object unused) {
            Body unstarted = requireNonNull(body);
            body = null;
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

    /** Runs {@code body} on this thread up to its first suspension. */
    final void runHere(Body body) {
        Object outcome;
        ThreadState state = ThreadState.enter(context());
        try {
            outcome = body.run(this);
        } catch (Throwable thrown) {
            // Whether it answers an interrupt can be told only while the flag is still set.
            Throwable classified = classify(thrown);
            ThreadState.leave(state);
            resumeWithException(classified);
            return;
        }
        ThreadState.leave(state);
        if (outcome != Intrinsics.COROUTINE_SUSPENDED) {
            resume(outcome);
        }
    }

    @Override
    public final void resume(@Nullable Object result) {
        value = result;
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
        if (classify(thrown) instanceof CancellationException cancellation) {
            cancel(cancellation);
            // These are from resources that failed to close on the way out.
            Arrays.stream(cancellation.getSuppressed())
                    .filter(other -> !(other instanceof CancellationException))
                    .forEach(this::fail);
        } else {
            fail(thrown);
        }
        finishBody();
    }

    /** In a cancelled job, a blocking call's answer to the interrupt is that cancellation. */
    private Throwable classify(Throwable thrown) {
        CancellationException cause = cancellation();
        if (cause == null || !BlockingDispatcher.isInterruption(thrown)) {
            return thrown;
        }
        Cancellation cancellation = new Cancellation(cause);
        Arrays.stream(thrown.getSuppressed()).forEach(cancellation::addSuppressed);
        return cancellation;
    }

    final boolean hasReturned() {
        return returned;
    }

    final @Nullable Object value() {
        return value;
    }
}
