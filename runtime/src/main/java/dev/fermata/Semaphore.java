package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.MissingStateMachineError;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A counter of permits that suspends instead of blocking. It is fair: a released permit goes to the longest waiter. */
public final class Semaphore {
    private final int permits;

    // Guarded by waiters. While any waits, none is available: a release hands its permit straight over.
    private final Set<Suspension> waiters = new LinkedHashSet<>();
    private int available;

    /** A semaphore with all its {@code permits} available. */
    public Semaphore(int permits) {
        if (permits < 1) {
            throw new IllegalArgumentException("A semaphore needs at least one permit: " + permits);
        }
        this.permits = permits;
        this.available = permits;
    }

    /** Takes a permit, waiting for one. If the caller is cancelled first, this throws and takes none. */
    @Suspend
    public void acquire() {
        throw new MissingStateMachineError("Semaphore.acquire");
    }

    /** The twin of {@link #acquire()}. */
    public @Nullable Object acquire(Continuation<? super @Nullable Void> completion) {
        JobNode.ensureActive(completion);
        if (tryAcquire()) {
            return null;
        }
        Suspension suspension = new Suspension(completion);
        synchronized (waiters) {
            if (tryAcquire()) {
                return null;
            }
            waiters.add(suspension);
        }
        return suspension.suspend(() -> {
            synchronized (waiters) {
                waiters.remove(suspension);
            }
        });
    }

    /** Takes a permit if one is available now. */
    public boolean tryAcquire() {
        synchronized (waiters) {
            boolean taken = available > 0;
            available -= taken ? 1 : 0;
            return taken;
        }
    }

    /**
     * Gives a permit back.
     *
     * @throws IllegalStateException if none is taken
     */
    public void release() {
        Suspension next = null;
        synchronized (waiters) {
            if (available == permits) {
                throw new IllegalStateException("Released more often than acquired");
            }
            for (Iterator<Suspension> queue = waiters.iterator(); next == null && queue.hasNext(); queue.remove()) {
                Suspension waiter = queue.next();
                next = waiter.claim(Outcome.of((Object) null, this::release)) ? waiter : null;
            }
            available += next == null ? 1 : 0;
        }
        if (next != null) {
            next.wake();
        }
    }

    /** How many permits are available now. */
    public int availablePermits() {
        synchronized (waiters) {
            return available;
        }
    }

    /**
     * Runs {@code body} with a permit, and gives it back however that ends. Cancellation ends the wait for the permit.
     */
    @Suspend
    public <T extends @Nullable Object, X extends Throwable> T withPermit(SuspendSupplier<T, X> body) throws X {
        throw new MissingStateMachineError("Semaphore.withPermit");
    }

    /** The twin of {@link #withPermit(SuspendSupplier)}. */
    public <T extends @Nullable Object, X extends Throwable> @Nullable Object withPermit(
            SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return holding(Bodies.of(body), completion);
    }

    /** Like {@link #withPermit(SuspendSupplier)}, also in cancellation, for a body without a result. */
    @Suspend
    public <X extends Throwable> void withPermit(SuspendRunnable<X> body) throws X {
        throw new MissingStateMachineError("Semaphore.withPermit");
    }

    /** The twin of {@link #withPermit(SuspendRunnable)}. */
    public <X extends Throwable> @Nullable Object withPermit(
            SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        return holding(Bodies.of(body), completion);
    }

    private @Nullable Object holding(Body body, Continuation<?> completion) {
        return new AndThen(completion, this::acquire, unused -> body, this::release).start();
    }
}
