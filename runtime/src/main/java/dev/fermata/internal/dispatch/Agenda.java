package dev.fermata.internal.dispatch;

import dev.fermata.core.BaseContinuationImpl;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.support.Fifo;
import org.jspecify.annotations.Nullable;

/** What one thread has to do, in order: tasks, and resumes that need no {@link Turn} to hold them. Not thread-safe. */
final class Agenda {
    /** The outcome of a yield: nothing, unless the job is cancelled by then. */
    private static final Object YIELDED = new Object();

    /** Each is a task, or a frame and then its outcome. A queue for each kind makes a yield take 50% longer. */
    private final Fifo<Object> entries = new Fifo<>();

    @SuppressWarnings("UnnecessaryMethodReference") // It disguises a user's task that is a frame as well.
    void add(Runnable task) {
        entries.add(task instanceof BaseContinuationImpl ? (Runnable) task::run : task);
    }

    /** Adds both or, for lack of memory, neither. */
    void add(BaseContinuationImpl frame, @Nullable Object outcome, boolean checksCancellation) {
        Object entry = checksCancellation ? YIELDED : Outcome.value(outcome, null);
        entries.makeRoom(2);
        entries.add(frame);
        entries.add(entry);
    }

    /** Does the oldest, and tells whether there was one. Its failure is reported in {@code context}. */
    boolean runNext(CoroutineContext context) {
        Object first = entries.poll();
        try {
            if (first instanceof BaseContinuationImpl frame) {
                Object outcome = entries.poll();
                Turn.run(frame, JobContext.of(frame), null, outcome == YIELDED ? null : outcome, outcome == YIELDED);
            } else if (first != null) {
                ((Runnable) first).run();
            }
        } catch (Throwable thrown) {
            Failures.report(context, thrown);
        }
        return first != null;
    }
}
