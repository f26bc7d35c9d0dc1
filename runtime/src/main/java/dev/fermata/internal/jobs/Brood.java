package dev.fermata.internal.jobs;

import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Children that their parent counts and lists as one. A scope that launches many on a pool would otherwise share its lock
 * with every thread on which one ends. Here a child clears its own place and counts down, and only the last takes the lock.
 */
final class Brood extends Listener {
    private static final int SIZE = 32;

    private static final AtomicIntegerFieldUpdater<Brood> LEFT =
            AtomicIntegerFieldUpdater.newUpdater(Brood.class, "left");

    /** Filled under the parent's lock. Whoever reads it there may still find a child that has completed. */
    private final @Nullable JobNode[] members = new JobNode[SIZE];

    /** Guarded by the parent. */
    private int filled;

    /** The members that have not left, and the places that may still be taken. */
    @SuppressWarnings("UnusedVariable") // LEFT reads it.
    private volatile int left = SIZE;

    boolean hasRoom() {
        return filled < SIZE;
    }

    void add(JobNode child) {
        members[filled++] = child;
        child.setProxy(this);
    }

    /** Gives up the places that are left, and tells whether that has emptied it. */
    boolean seal() {
        int unused = SIZE - filled;
        filled = SIZE;
        return unused > 0 && LEFT.addAndGet(this, -unused) == 0;
    }

    /** Tells whether {@code child} was the last. */
    boolean remove(JobNode child) {
        int place = 0;
        while (members[place] != child) {
            place++;
        }
        members[place] = null;
        child.setProxy(null);
        return LEFT.decrementAndGet(this) == 0;
    }

    void addMembersTo(List<Listener> all) {
        for (JobNode member : members) {
            if (member != null) {
                all.add(member);
            }
        }
    }
}
