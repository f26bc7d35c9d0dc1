package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The suspension of a {@code delay}. It is its own timer, which keeps a parked coroutine small. */
final class Delay extends Suspension implements TimerHeap.Timer {
    private int slot = UNUSED;

    private Delay(Continuation<?> caller) {
        super(caller);
    }

    static @Nullable Object of(Duration duration, Continuation<?> caller) {
        requireNonNull(duration, "duration");
        JobNode.ensureActive(caller);
        if (duration.isNegative() || duration.isZero()) {
            return null;
        }
        Delay delay = new Delay(caller);
        return delay.suspend(Clock.schedule(delay.context(), duration, delay));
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
