package dev.fermata.internal.coroutines;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.Intrinsics;
import dev.fermata.internal.dispatch.Interrupts;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.waits.Delay;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The frame of {@code retry}. */
public final class Retry extends ContinuationImpl {
    /** Gives the pause after so many attempts, of which the last threw {@code failure}; or null, to give up. */
    public interface Policy {
        @Nullable
        Duration pauseAfter(int attempts, Exception failure);
    }

    private final Policy policy;
    private final Body body;
    private int attempts;
    private boolean isInBody;

    public Retry(Policy policy, Body body, Continuation<?> caller) {
        super(caller);
        this.policy = policy;
        this.body = body;
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
        while (true) {
            if (!isInBody) {
                getOrThrow(result);
            }
            try {
                if (!isInBody) {
                    isInBody = true;
                    attempts++;
                    result = body.run(this);
                }
                return getOrThrow(result);
            } catch (Exception failure) {
                boolean isCancelled =
                        failure instanceof CancellationException || JobNode.cancellationOf(context()) != null;
                Duration pause =
                        isCancelled || Interrupts.isCertain(failure) ? null : policy.pauseAfter(attempts, failure);
                if (pause == null) {
                    throw failure;
                }
                isInBody = false;
                result = Delay.of(pause, this);
                if (result == Intrinsics.COROUTINE_SUSPENDED) {
                    return result;
                }
            }
        }
    }
}
