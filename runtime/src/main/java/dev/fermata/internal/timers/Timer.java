package dev.fermata.internal.timers;

import dev.fermata.internal.support.TimerSafe;

/** An action of the runtime's own that can lie in the heap, once. It runs on the timer thread, and so no user code. */
public interface Timer extends Runnable, TimerSafe {
    int UNUSED = -1;
    int REMOVED = -2;

    int slot();

    void moveTo(int slot);

    @Override
    default void dispose() {
        Clock.remove(this);
    }

    /** The base of a timer that needs no other. */
    abstract class Plain implements Timer {
        private int slot = UNUSED;

        @Override
        public final int slot() {
            return slot;
        }

        @Override
        public final void moveTo(int newSlot) {
            slot = newSlot;
        }
    }
}
