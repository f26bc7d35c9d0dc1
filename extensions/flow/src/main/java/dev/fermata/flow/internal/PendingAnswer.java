package dev.fermata.flow.internal;

import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/**
 * Lets a consumer wait for its producer's answer. Mostly that comes while the consumer's thread is still running the
 * producer, which takes no lock.
 *
 * <pre>
 * the answer comes                          noted in           the consumer
 * between begin and end, on that thread     hasAnsweredHere    goes on
 * elsewhere, before await takes the lock    hasAnswered        goes on
 * later                                     -                  has suspended, and is given to the producer to resume
 * </pre>
 *
 * The producer runs only after the consumer has resumed it, so it sees the {@code driver} of the current round. Only that
 * thread reads {@code isDriving} or {@code hasAnsweredHere}.
 */
final class PendingAnswer {
    private @Nullable Thread driver;
    private boolean isDriving;
    private boolean hasAnsweredHere;

    // Guarded by this.
    private boolean hasAnswered;
    private @Nullable Continuation<?> waiter;

    /** For the consumer, before it lets the producer run. */
    void begin() {
        Thread current = Thread.currentThread();
        if (driver != current) {
            driver = current;
        }
        isDriving = true;
    }

    /** For the consumer, afterwards: true if the answer came on its stack, and false if it must {@link #await} it. */
    boolean end() {
        boolean isThere = hasAnsweredHere;
        isDriving = false;
        hasAnsweredHere = false;
        return isThere;
    }

    /** For the producer. */
    boolean isOnConsumersStack() {
        return driver == Thread.currentThread() && isDriving;
    }

    /** True if the answer is there, and false if the consumer must suspend. */
    boolean await(Continuation<?> consumer) {
        Continuation<?> carrying = CarryingFrame.carrying(consumer);
        synchronized (this) {
            waiter = hasAnswered ? null : carrying;
            hasAnswered = false;
            return waiter == null;
        }
    }

    /** For the producer, once in each round. It gives the consumer if that must be resumed. */
    @Nullable
    Continuation<?> answer() {
        if (isOnConsumersStack()) {
            hasAnsweredHere = true;
            return null;
        }
        synchronized (this) {
            Continuation<?> waiting = waiter;
            waiter = null;
            hasAnswered = waiting == null;
            return waiting;
        }
    }

    synchronized @Nullable Continuation<?> waiter() {
        return waiter;
    }
}
