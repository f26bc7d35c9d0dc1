package dev.fermata.internal.jobs;

import static java.util.Objects.requireNonNull;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Registration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at a tree of jobs from outside. The tree may change meanwhile, so what it sees is a hint. */
public final class JobTree {
    /** Stands for a job that is no child, among the listeners of the job that waits for it. */
    private static final class Guest extends Listener {
        final JobNode job;

        Guest(JobNode job) {
            this.job = job;
        }
    }

    private JobTree() {}

    public static @Nullable Registration showUnder(@Nullable JobNode host, JobNode job) {
        Guest guest = new Guest(job);
        return host != null && host.listen(guest) ? () -> host.unlisten(guest) : null;
    }

    /** The listeners of {@code job}, with each guest as if it were a child. */
    static List<Listener> under(JobNode job) {
        List<Listener> listeners = job.listeners();
        for (int i = 0; i < listeners.size(); i++) {
            if (listeners.get(i) instanceof Guest guest) {
                listeners.set(i, guest.job);
            }
        }
        return listeners;
    }

    /** The children for which {@code parent} waits. */
    public static List<JobNode> children(JobNode parent) {
        List<JobNode> children = new ArrayList<>();
        for (Listener listener : parent.listeners()) {
            if (listener instanceof JobNode child && !child.isNew()) {
                children.add(child);
            }
        }
        return children;
    }

    /** {@code root}, and every job for which it waits. */
    public static List<JobNode> all(JobNode root) {
        List<JobNode> all = new ArrayList<>(List.of(root));
        for (int i = 0; i < all.size(); i++) {
            for (Listener listener : under(all.get(i))) {
                if (listener instanceof JobNode child) {
                    all.add(child);
                }
            }
        }
        return all;
    }

    /** The waits for a callback or a future that are going on in the whole tree to which {@code member} belongs. */
    public static List<Wait> outsideWaitsAround(JobNode member) {
        JobNode root = member;
        for (JobNode above = member;
                above != null;
                above = above.caller() == null
                        ? above.parent()
                        : JobNode.of(requireNonNull(above.caller()).context())) {
            root = above;
        }
        List<Wait> waits = new ArrayList<>();
        for (JobNode job : all(root)) {
            for (Listener listener : job.listeners()) {
                if (listener instanceof Wait.Watcher watcher && watcher.wait.isForOutside()) {
                    waits.add(watcher.wait);
                }
            }
        }
        return waits;
    }

    /**
     * The waits in the tree of {@code root}, if each job in it that is not on {@code home} waits for some coroutine;
     * null if one of them runs, or may run at any moment.
     */
    static @Nullable List<Wait> idleWaits(JobNode root, CoroutineDispatcher home) {
        List<Wait> waits = new ArrayList<>();
        for (JobNode job : all(root)) {
            if (JobContext.dispatcherOf(job.context()) == home || job.isNew()) {
                continue;
            }
            boolean isIdle = false;
            for (Listener listener : under(job)) {
                if (listener instanceof Wait.Watcher watcher) {
                    isIdle |= watcher.wait.isActive() && watcher.wait.isForCoroutines();
                    waits.add(watcher.wait);
                } else if (listener instanceof JobNode child) {
                    isIdle |= job.isBodyDone() || !child.failsParent();
                }
            }
            if (!isIdle || (job.isRunning() && !waitsForScope(job)) || job.hasRealDeadline()) {
                return null;
            }
        }
        return waits;
    }

    /** Its turn may last all the same, as when advice blocks the thread until the scope has ended. */
    private static boolean waitsForScope(JobNode job) {
        return children(job).stream()
                .anyMatch(child -> child.hasSuspendedCaller() || (!child.failsParent() && waitsForScope(child)));
    }
}
