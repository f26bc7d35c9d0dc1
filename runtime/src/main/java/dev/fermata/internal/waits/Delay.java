package dev.fermata.internal.waits;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.timers.Clock;
import dev.fermata.internal.timers.Timer;
import dev.fermata.threads.Headroom;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The suspension of a {@code delay}. It is its own timer, which keeps a parked coroutine small. */
public final class Delay extends Suspension implements Timer {
    private int slot = UNUSED;

    private Delay(Continuation<?> caller) {
        super(caller);
    }

    public static @Nullable Object of(Duration duration, Continuation<?> caller) {
        requireNonNull(duration, "duration");
        JobNode.ensureActive(caller);
        if (duration.isNegative() || duration.isZero()) {
            return null;
        }
        Headroom.require();
        Delay delay = new Delay(caller);
        return delay.suspend(Clock.schedule(JobContext.dispatcherOf(delay.context()), duration, delay));
    }

    /** The twin of {@code awaitCancellation}. */
    public static @Nullable Object forever(Continuation<?> caller) {
        Headroom.require();
        JobNode.ensureActive(caller);
        return new Suspension(caller).suspend(null);
    }

    @Override
    protected boolean isForCoroutines() {
        return slot == UNUSED; // It is on no real clock.
    }

    @Override
    public void run() {
        complete(null);
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public void moveTo(int newSlot) {
        slot = newSlot;
    }
}
