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

    /**
     * Locks, waiting for the holder. If the caller is cancelled first, this throws and does not lock.
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     */
    @Suspend
    public void lock() {
        AsWritten.<@Nullable Void>callTwin(c -> lock(c));
    }

    /** The twin of {@link #lock()}. */
    public @Nullable Object lock(Continuation<? super @Nullable Void> completion) {
        return permit.acquire(completion);
    }

    /**
     * Locks if it is unlocked now.
     *
     * @return true if the caller now holds the lock
     */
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

    /**
     * Whether it is locked now.
     *
     * @return true if so, at this moment
     */
    public boolean isLocked() {
        return permit.availablePermits() == 0;
    }

    /**
     * Runs {@code body} under the lock, and unlocks however that ends. Cancellation ends the wait for the lock.
     *
     * <pre>{@code
     * String page = mutex.withLock(() -> client.fetch(url));
     * }</pre>
     *
     * <p>The body runs on the caller's dispatcher.
     *
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public <T extends @Nullable Object, X extends Throwable> T withLock(SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> withLock(body, c));
    }

    /** The twin of {@link #withLock(SuspendSupplier)}. */
    public <T extends @Nullable Object, X extends Throwable> @Nullable Object withLock(
            SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return permit.withPermit(body, completion);
    }

    /**
     * Like {@link #withLock(SuspendSupplier)}, also in cancellation, for a body without a result.
     *
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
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
