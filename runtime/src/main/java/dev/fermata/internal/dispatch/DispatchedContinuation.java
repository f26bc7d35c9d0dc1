package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.linkage.Frames;
import org.jspecify.annotations.Nullable;

/** A frame behind its dispatcher: each resume becomes a task. */
public class DispatchedContinuation implements Continuation<@Nullable Object> {
    private final CoroutineDispatcher dispatcher;
    private final Continuation<?> frame;

    public DispatchedContinuation(CoroutineDispatcher dispatcher, Continuation<?> frame) {
        this.dispatcher = dispatcher;
        this.frame = frame;
    }

    /** As {@link Intrinsics#intercepted}, for a resume whose null is a result, and no mere signal to go on. */
    public static <T extends @Nullable Object> Continuation<T> forResult(Continuation<T> frame) {
        CoroutineDispatcher dispatcher = JobContext.dispatcherOf(JobContext.of(frame));
        return dispatcher == null
                ? Intrinsics.intercepted(frame)
                : Frames.expecting(new DispatchedContinuation(dispatcher, frame) {
                    @Override
                    public void resume(@Nullable Object value) {
                        super.resume(Outcome.value(value, null));
                    }
                });
    }

    @Override
    public final CoroutineContext context() {
        return frame.context();
    }

    @Override
    public final void resumeWith(Result<?> result) {
        resume(result.isSuccess() ? result.getOrNull() : Outcome.of(result, null));
    }

    @Override
    public void resume(@Nullable Object value) {
        turn(value).deliver();
    }

    final Turn turn(@Nullable Object outcome) {
        return new Turn(dispatcher, JobContext.of(frame), frame, outcome);
    }
}
