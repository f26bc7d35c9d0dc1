package dev.fermata.internal.coroutines;

import dev.fermata.core.Continuation;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.linkage.Frames;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * A wait for tasks. A child's failure cancels its parent, which should still get that failure from its {@code await}.
 */
final class TaskSuspension extends Suspension {
    private final List<Task<?, ?>> awaited;

    /** Throws if the caller is cancelled already. */
    TaskSuspension(Continuation<?> caller, List<Task<?, ?>> awaited) {
        super(caller);
        this.awaited = awaited;
        JobNode job = JobNode.of(context());
        CancellationException cause = job == null ? null : job.cancellation();
        if (cause != null) {
            throw Frames.rethrow(toThrow(cause));
        }
        for (Task<?, ?> task : awaited) {
            task.requireOutside(context());
        }
    }

    @Override
    public Throwable toThrow(CancellationException cause) {
        for (Task<?, ?> task : awaited) {
            Throwable failure = task.failure();
            if (failure != null && task.sharesFailure()) {
                return failure;
            }
        }
        return super.toThrow(cause);
    }
}
