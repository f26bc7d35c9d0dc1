package dev.fermata.linkage;

import dev.fermata.carried.CarriedValues;
import dev.fermata.threads.ThreadState;
import org.jspecify.annotations.Nullable;

/** The carried values of a coroutine, kept aside while the code of another runs on its stack. */
public final class KeptValues {
    private @Nullable CarriedValues values;
    private @Nullable ThreadState visit;

    /** With no values, until {@link #keep}. */
    public KeptValues() {}

    /** Takes those of the running coroutine. */
    public void keep() {
        if (CarriedValues.areInUse()) {
            values = ThreadState.capture();
        }
    }

    /** Makes them those of the running coroutine again. */
    public void restore() {
        if (CarriedValues.areInUse()) {
            ThreadState.adopt(values == null ? CarriedValues.NONE : values);
        }
    }

    /**
     * Puts them on this thread, in place of those of the running coroutine.
     *
     * @return true if {@link #leave} must follow; false if the thread is set up for that coroutine's job alone
     */
    public boolean enter() {
        if (ThreadState.elements() != null) {
            return false;
        }
        if (CarriedValues.areInUse()) {
            visit = ThreadState.enterTurn(values, null);
        }
        return true;
    }

    /** Keeps what they have become since {@link #enter}, and gives the thread back to the running coroutine. */
    public void leave() {
        if (CarriedValues.areInUse()) {
            keep();
            ThreadState.leaveTurn(visit);
            visit = null;
        }
    }
}
