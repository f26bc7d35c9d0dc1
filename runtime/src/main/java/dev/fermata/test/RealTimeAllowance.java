package dev.fermata.test;

import dev.fermata.Job;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.JobTree;
import dev.fermata.internal.jobs.Wait;
import dev.fermata.linkage.TimeLimit;
import java.time.Duration;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;

/** How much real time the waits for callbacks and futures have had, before a virtual clock skips to a time limit. */
final class RealTimeAllowance {
    private final long patience;

    /** The nanoseconds that each wait and each limit has held up the clock. */
    private final Map<Object, Long> spent = new WeakHashMap<>();

    RealTimeAllowance(Duration patience) {
        this.patience = TimeUnit.NANOSECONDS.convert(patience);
    }

    /** Whether {@code next} must wait, after the clock has stood still for it for another {@code waited} nanoseconds. */
    boolean holdsBack(Runnable next, long waited) {
        if (!(next instanceof TimeLimit limit && limit.context().get(Job.KEY) instanceof JobNode job)) {
            return false;
        }
        boolean isAnyDue = false;
        for (Wait wait : JobTree.outsideWaitsAround(job)) {
            isAnyDue |= spent.merge(wait, waited, Long::sum) < patience;
        }
        return isAnyDue && spent.merge(limit, waited, Long::sum) < TimeUnit.NANOSECONDS.convert(limit.limit());
    }
}
