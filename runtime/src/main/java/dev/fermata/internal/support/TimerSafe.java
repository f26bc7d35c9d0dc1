package dev.fermata.internal.support;

import dev.fermata.Registration;

/** A registration that can be disposed of without running any user code, and so on the timer thread. */
public interface TimerSafe extends Registration {
    /** False for the odd one of its class that cannot. */
    default boolean isTimerSafe() {
        return true;
    }
}
