package dev.fermata.internal.coroutines;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.internal.dispatch.Dispatcher;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.JobTree;

/** Finds out that a thread is blocked on a job which certainly cannot end without that thread. */
final class DeadlockCheck {
    private static final long FIRST_LOOK_NANOS = 50_000_000;

    private final JobNode awaited;
    private final String wait;
    private final String advice;
    private final long start = System.nanoTime();

    /** Nanoseconds after the start. It doubles, since a look takes as long as the tree is large. */
    private long nextLook = FIRST_LOOK_NANOS;

    DeadlockCheck(JobNode awaited, String wait, String advice) {
        this.awaited = awaited;
        this.wait = wait;
        this.advice = advice;
    }

    /**
     * Gives the nanoseconds for which the caller may block before it calls this again.
     *
     * @throws IllegalStateException if its wait can never end
     */
    long check() {
        long waited = System.nanoTime() - start;
        if (waited >= nextLook) {
            look();
            nextLook = 2 * waited;
            return 0; // The look may have used up an unpark that was meant for the caller.
        }
        return nextLook - waited;
    }

    private void look() {
        for (JobNode job : JobTree.all(awaited)) {
            if (job.runsHere()) {
                throw refusal("it is made from within a coroutine for which it waits");
            }
            CoroutineDispatcher dispatcher = JobContext.dispatcherOf(job.context());
            if (job instanceof Coroutine && job.needsTurn() && Dispatcher.needsThisThread(dispatcher)) {
                throw refusal(
                        "it blocks the only thread of " + dispatcher + ", which a coroutine needs in order to end");
            }
        }
    }

    private IllegalStateException refusal(String reason) {
        return new IllegalStateException(wait + " can never end: " + reason + ". " + advice + ".");
    }
}
