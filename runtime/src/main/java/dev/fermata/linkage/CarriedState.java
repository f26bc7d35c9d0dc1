package dev.fermata.linkage;

import dev.fermata.carried.CarriedValues;
import dev.fermata.threads.ThreadState;
import org.jspecify.annotations.Nullable;

/** The carried thread-locals of a coroutine, for an extension that continues its work in another one. */
public final class CarriedState {
    private final @Nullable CarriedValues values;

    private CarriedState(@Nullable CarriedValues values) {
        this.values = values;
    }

    /**
     * Takes the values.
     *
     * @return those of the coroutine that is running on this thread
     */
    public static CarriedState current() {
        return new CarriedState(ThreadState.capture());
    }

    /**
     * Lends them to this thread, for code that is no coroutine of ours.
     *
     * @return what leaves the thread as it was found
     */
    public Runnable lend() {
        ThreadState state = ThreadState.enterTurn(values, ThreadState.elements());
        return () -> ThreadState.leaveTurn(state);
    }

    /** Makes them those of the coroutine that is running on this thread. */
    public void adopt() {
        ThreadState.adopt(values);
    }
}
