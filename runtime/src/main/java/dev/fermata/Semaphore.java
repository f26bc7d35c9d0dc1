package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.channels.Permits;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.threads.Headroom;
import org.jspecify.annotations.Nullable;

/** A counter of permits that suspends instead of blocking. It is fair: a released permit goes to the longest waiter. */
public final class Semaphore {
    private final Permits permits;

    /**
     * A semaphore with all its {@code permits} available.
     *
     * @param permits how many there are
     */
    public Semaphore(int permits) {
        this.permits = new Permits(permits);
    }

    /**
     * Takes a permit, waiting for one. If the caller is cancelled first, this throws and takes none.
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     */
    @Suspend
    public void acquire() {
        AsWritten.<@Nullable Void>callTwin(c -> acquire(c));
    }

    /** The twin of {@link #acquire()}. */
    public @Nullable Object acquire(Continuation<? super @Nullable Void> completion) {
        return permits.acquire(completion);
    }

    /**
     * Takes a permit if one is available now.
     *
     * @return true if the caller now has a permit
     */
    public boolean tryAcquire() {
        Headroom.require(); // Or else the release could fail.
        return permits.tryAcquire();
    }

    /**
     * Gives a permit back.
     *
     * @throws IllegalStateException if none is taken
     */
    public void release() {
        Headroom.require();
        permits.release();
    }

    /**
     * How many permits are available now.
     *
     * @return that number
     */
    public int availablePermits() {
        return permits.available();
    }

    /**
     * Runs {@code body} with a permit, and gives it back however that ends. Cancellation ends the wait for the permit.
     *
     * <pre>{@code
     * String page = connections.withPermit(() -> client.fetch(url));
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
    public <T extends @Nullable Object, X extends Throwable> T withPermit(SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> withPermit(body, c));
    }

    /** The twin of {@link #withPermit(SuspendSupplier)}. */
    public <T extends @Nullable Object, X extends Throwable> @Nullable Object withPermit(
            SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return permits.holding(Bodies.of(body), completion);
    }

    /**
     * Like {@link #withPermit(SuspendSupplier)}, also in cancellation, for a body without a result.
     *
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public <X extends Throwable> void withPermit(SuspendRunnable<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> withPermit(body, c));
    }

    /** The twin of {@link #withPermit(SuspendRunnable)}. */
    public <X extends Throwable> @Nullable Object withPermit(
            SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        return permits.holding(Bodies.of(body), completion);
    }
}
