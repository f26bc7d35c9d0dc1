package dev.fermata.internal.jobs;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.FailureHandler;
import dev.fermata.threads.Carrier;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The work that the coroutines of a virtual clock have started on other dispatchers, and for which it should wait. */
public final class WorkElsewhere {
    /** By their home, which holds them. */
    private static final Map<CoroutineDispatcher, WeakReference<WorkElsewhere>> ALL =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** Spares programs that have no virtual clock all of this. Whoever is handed such a clock sees the write. */
    private static boolean isInUse;

    private final CoroutineDispatcher home;
    private final long patience;
    private final FailureHandler handler;

    /** How many more nanoseconds each job may hold up the clock. Guarded by this. */
    private final Map<JobNode, Long> credit = new HashMap<>();

    private WorkElsewhere(CoroutineDispatcher home, Duration patience, FailureHandler handler) {
        this.handler = handler;
        this.home = home;
        this.patience = TimeUnit.NANOSECONDS.convert(patience);
    }

    public static WorkElsewhere from(CoroutineDispatcher home, Duration patience, FailureHandler handler) {
        WorkElsewhere elsewhere = new WorkElsewhere(home, patience, handler);
        ALL.put(home, new WeakReference<>(elsewhere));
        isInUse = true;
        return elsewhere;
    }

    /** The handler of {@code dispatcher} if that is a virtual clock, for the coroutines on it that have none. */
    public static @Nullable FailureHandler handlerOf(@Nullable CoroutineDispatcher dispatcher) {
        WeakReference<WorkElsewhere> known = isInUse ? ALL.get(dispatcher) : null;
        WorkElsewhere clock = known == null ? null : known.get();
        return clock == null ? null : clock.handler;
    }

    /** Called as {@code job} starts. It counts for the clock of its parent, or else for the one that runs on this thread. */
    public static void note(JobNode job) {
        if (!isInUse) {
            return;
        }
        JobNode parent = job.parent();
        WeakReference<WorkElsewhere> ofParent =
                parent == null ? null : ALL.get(JobContext.dispatcherOf(parent.context()));
        WorkElsewhere owner = ofParent == null ? (WorkElsewhere) Carrier.current().virtualClock : ofParent.get();
        if (owner != null && JobContext.dispatcherOf(job.context()) != owner.home) {
            synchronized (owner) {
                owner.credit.put(job, owner.patience);
            }
        }
    }

    /** Runs {@code task}, and notes the jobs that it starts elsewhere. */
    public void watch(Runnable task) {
        Carrier carrier = Carrier.current();
        Object before = carrier.virtualClock;
        carrier.virtualClock = this;
        try {
            task.run();
        } finally {
            carrier.virtualClock = before;
        }
    }

    /** Whether any is at work and within its patience, once those at work have been charged with {@code waited}. */
    public synchronized boolean areBusy(long waited) {
        // A job tells those who wait for it in the turn in which it completes.
        credit.keySet().removeIf(job -> job.isCompleted() && !job.isRunning());
        // One job may wake another and go to rest between the looks at the two, so all must be seen at rest twice.
        Map<JobNode, List<Wait>> resting = resting();
        credit.replaceAll((job, left) -> resting.containsKey(job) ? left : left - waited);
        credit.values().removeIf(left -> left <= 0);
        resting.keySet().retainAll(credit.keySet());
        return resting.size() < credit.size() || !resting.equals(resting());
    }

    private Map<JobNode, List<Wait>> resting() {
        Map<JobNode, List<Wait>> resting = new HashMap<>();
        for (JobNode job : credit.keySet()) {
            List<Wait> waits = JobTree.idleWaits(job, home);
            if (waits != null) {
                resting.put(job, waits);
            }
        }
        return resting;
    }
}
