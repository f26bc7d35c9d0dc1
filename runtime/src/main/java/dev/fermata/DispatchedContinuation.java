package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import org.jspecify.annotations.Nullable;

/** A frame behind its dispatcher: each resume becomes a task. */
final class DispatchedContinuation implements Continuation<@Nullable Object> {
    private final CoroutineDispatcher dispatcher;
    private final Continuation<?> frame;

    DispatchedContinuation(CoroutineDispatcher dispatcher, Continuation<?> frame) {
        this.dispatcher = dispatcher;
        this.frame = frame;
    }

    @Override
    public CoroutineContext context() {
        return frame.context();
    }

    @Override
    public void resumeWith(Result<?> result) {
        turn(Outcome.of(result, null)).deliver();
    }

    @Override
    public void resume(@Nullable Object value) {
        turn(value).deliver();
    }

    Turn turn(@Nullable Object outcome) {
        return new Turn(dispatcher, frame, outcome);
    }
}
