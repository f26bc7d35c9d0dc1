package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** A lock that suspends instead of blocking, and may be held across a suspension. It is fair, and not reentrant. */
public final class Mutex {
    private final Semaphore permit = new Semaphore(1);

    /** An unlocked mutex. */
    public Mutex() {}

    /** Locks, waiting for the holder. If the caller is cancelled first, this throws and does not lock. */
    @Suspend
    public void lock() {
        AsWritten.<@Nullable Void>callTwin(c -> lock(c));
    }

    /** The twin of {@link #lock()}. */
    public @Nullable Object lock(Continuation<? super @Nullable Void> completion) {
        return permit.acquire(completion);
    }

    /** Locks if it is unlocked now. */
    public boolean tryLock() {
        return permit.tryAcquire();
    }

    /**
     * Unlocks, or hands the lock to the longest waiter.
     *
     * @throws IllegalStateException if it is not locked
     */
    public void unlock() {
        permit.release();
    }

    /** Whether it is locked now. */
    public boolean isLocked() {
        return permit.availablePermits() == 0;
    }

    /** Runs {@code body} under the lock, and unlocks however that ends. Cancellation ends the wait for the lock. */
    @Suspend
    public <T extends @Nullable Object, X extends Throwable> T withLock(SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> withLock(body, c));
    }

    /** The twin of {@link #withLock(SuspendSupplier)}. */
    public <T extends @Nullable Object, X extends Throwable> @Nullable Object withLock(
            SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return permit.withPermit(body, completion);
    }

    /** Like {@link #withLock(SuspendSupplier)}, also in cancellation, for a body without a result. */
    @Suspend
    public <X extends Throwable> void withLock(SuspendRunnable<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> withLock(body, c));
    }

    /** The twin of {@link #withLock(SuspendRunnable)}. */
    public <X extends Throwable> @Nullable Object withLock(
            SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        return permit.withPermit(body, completion);
    }
}
