package dev.fermata.internal.jobs;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.FailureHandler;
import dev.fermata.core.Continuation;
import dev.fermata.threads.Carrier;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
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
    private final Consumer<JobNode> closer;

    /** How many more nanoseconds each job may hold up the clock. Guarded by this. */
    private final Map<JobNode, Long> credit = new HashMap<>();

    private WorkElsewhere(
            CoroutineDispatcher home, Duration patience, FailureHandler handler, Consumer<JobNode> closer) {
        this.closer = closer;
        this.handler = handler;
        this.home = home;
        this.patience = TimeUnit.NANOSECONDS.convert(patience);
    }

    public static WorkElsewhere from(
            CoroutineDispatcher home, Duration patience, FailureHandler handler, Consumer<JobNode> closer) {
        WorkElsewhere elsewhere = new WorkElsewhere(home, patience, handler, closer);
        ALL.put(home, new WeakReference<>(elsewhere));
        isInUse = true;
        return elsewhere;
    }

    /** The handler of {@code dispatcher} if that is a virtual clock, for the coroutines on it that have none. */
    public static @Nullable FailureHandler handlerOf(@Nullable CoroutineDispatcher dispatcher) {
        WorkElsewhere clock = of(dispatcher);
        return clock == null ? null : clock.handler;
    }

    /** Whether {@code frame} runs on a virtual clock. */
    public static boolean isOnAClock(Continuation<?> frame) {
        return isInUse && of(JobContext.dispatcherOf(JobContext.of(frame))) != null;
    }

    /** If {@code dispatcher} is a virtual clock, lets it run {@code scope} to its end. */
    public static void close(JobNode scope, @Nullable CoroutineDispatcher dispatcher) {
        WorkElsewhere clock = of(dispatcher);
        if (clock != null && JobTree.all(scope).stream().noneMatch(JobNode::runsHere)) {
            clock.closer.accept(scope);
        }
    }

    private static @Nullable WorkElsewhere of(@Nullable CoroutineDispatcher dispatcher) {
        WeakReference<WorkElsewhere> known = isInUse ? ALL.get(dispatcher) : null;
        return known == null ? null : known.get();
    }

    /** Whether this thread is in a task of the clock. */
    public boolean isWatching() {
        return Carrier.current().virtualClock == this;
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
