package dev.fermata.internal.coroutines;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.internal.dispatch.Dispatcher;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.JobTree;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Finds out that a thread is blocked on a job which cannot end without that thread. */
final class Stalemate {
    private static final long FIRST_LOOK_NANOS = 50_000_000;

    /** How long an executor that has shown no other thread may take to run a task while this one is blocked. */
    private static final long PATIENCE_MILLIS = 500;

    private final JobNode awaited;
    private final String wait;
    private final String advice;
    private final long start = System.nanoTime();

    /** Nanoseconds after the start. It doubles, since a look takes as long as the tree is large. */
    private long nextLook = FIRST_LOOK_NANOS;

    Stalemate(JobNode awaited, String wait, String advice) {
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
        Set<CoroutineDispatcher> probed = Collections.newSetFromMap(new IdentityHashMap<>());
        for (JobNode job : JobTree.all(awaited)) {
            if (job.runsHere()) {
                throw refusal("it is made from within a coroutine for which it waits");
            }
            CoroutineDispatcher dispatcher = JobContext.dispatcherOf(job.context());
            if (dispatcher == null || !(job instanceof Coroutine) || !job.needsTurn()) {
                continue;
            }
            Dispatcher.Spare spare = Dispatcher.spareOf(dispatcher);
            if (spare != Dispatcher.Spare.YES
                    && dispatcher.isDispatchNeeded(job.context())
                    && (spare == Dispatcher.Spare.NO || (probed.add(dispatcher) && isSilent(dispatcher, job)))
                    && job.needsTurn()) {
                throw refusal("it blocks " + (spare == Dispatcher.Spare.NO ? "" : "what seems to be ")
                        + "the only thread of " + dispatcher + ", which a coroutine needs in order to end");
            }
        }
    }

    private static boolean isSilent(CoroutineDispatcher dispatcher, JobNode job) {
        CountDownLatch ran = new CountDownLatch(1);
        try {
            dispatcher.dispatch(job.context(), ran::countDown);
            return !ran.await(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (RuntimeException rejection) {
            return false; // Its coroutines will end elsewhere.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private IllegalStateException refusal(String reason) {
        return new IllegalStateException(wait + " can never end: " + reason + ". " + advice + ".");
    }
}
