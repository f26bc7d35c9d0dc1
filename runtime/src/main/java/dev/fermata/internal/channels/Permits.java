package dev.fermata.internal.channels;

import dev.fermata.core.Continuation;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.frames.AndThen;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.support.TimerSafe;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.internal.waits.Waiter;
import dev.fermata.threads.Headroom;
import org.jspecify.annotations.Nullable;

/** The counter and the queue of a semaphore. While any waits, no permit is available: a release hands its own over. */
public final class Permits {
    private final int permits;
    private final Object granted = Outcome.value(null, this::release);

    // Guarded by this.
    private @Nullable Waiter waiters;
    private int available;

    private final class Claimant extends Waiter implements TimerSafe {
        Claimant(Suspension suspension) {
            super(suspension, ALONE);
        }

        @Override
        public void dispose() {
            synchronized (Permits.this) {
                waiters = removeFrom(waiters);
            }
        }
    }

    public Permits(int permits) {
        if (permits < 1) {
            throw new IllegalArgumentException("A semaphore needs at least one permit: " + permits);
        }
        this.permits = permits;
        this.available = permits;
    }

    public @Nullable Object acquire(Continuation<?> caller) {
        Headroom.require();
        JobNode.ensureActive(caller);
        Claimant claimant;
        synchronized (this) {
            if (tryAcquire()) {
                return null;
            }
            claimant = new Claimant(new Suspension(caller));
            waiters = claimant.addTo(waiters);
        }
        return claimant.suspension.suspend(claimant);
    }

    public synchronized boolean tryAcquire() {
        boolean taken = available > 0;
        available -= taken ? 1 : 0;
        return taken;
    }

    public void release() {
        Waiter next;
        synchronized (this) {
            if (available == permits) {
                throw new IllegalStateException("Released more often than acquired");
            }
            do {
                next = waiters;
                waiters = next == null ? null : next.removeFrom(next);
            } while (next != null && !next.suspension.claim(granted));
            available += next == null ? 1 : 0;
        }
        if (next != null) {
            next.suspension.wake();
        }
    }

    public synchronized int available() {
        return available;
    }

    public @Nullable Object holding(Body body, Continuation<?> caller) {
        return new AndThen(caller, this::acquire, unused -> body, this::release).start();
    }
}
