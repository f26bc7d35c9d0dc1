package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineBody;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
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
        Continuation<@Nullable Void> first = Intrinsics.createCoroutineUnintercepted(
                new CoroutineBody<@Nullable Object>() {
                    @Override
                    public @Nullable Object get(Continuation<? super @Nullable Object> completion) throws Throwable {
                        ensureActive(context());
                        return body.run(Frames.expecting(completion));
                    }
                },
                this);
        DispatchedContinuation.of(first).resume(null);
    }

    /** Runs {@code body} on this thread up to its first suspension. */
    final void runHere(Body body) {
        Object outcome;
        ThreadState state = ThreadState.enter(context());
        try {
            outcome = body.run(this);
        } catch (Throwable thrown) {
            ThreadState.leave(state);
            resumeWithException(thrown);
            return;
        }
        ThreadState.leave(state);
        if (outcome != Intrinsics.COROUTINE_SUSPENDED) {
            resume(outcome);
        }
    }

    @Override
    public final void resumeWith(Result<?> result) {
        Throwable thrown = result.exceptionOrNull();
        if (thrown == null) {
            value = result.getOrNull();
            returned = true;
        } else if (thrown instanceof CancellationException cancellation) {
            cancel(cancellation);
        } else if (!(isCancelled() && BlockingDispatcher.isInterruption(thrown))) {
            fail(thrown);
        }
        finishBody();
    }

    final boolean hasReturned() {
        return returned;
    }

    final @Nullable Object value() {
        return value;
    }
}
