package dev.fermata.linkage;

import dev.fermata.carried.CarriedValues;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.ThreadState;
import dev.fermata.threads.Trampoline;
import org.jspecify.annotations.Nullable;

/**
 * Lets an extension run one coroutine on the stack of another, as a flow's consumer runs its generator. All who do that
 * share one count of how deep the stack is. An object serves one thread at a time.
 */
public final class InPlace {
    /** The last one that was used, which is cheaper to check than to look up. */
    private @Nullable Carrier carrier;

    /** For one chain of calls. */
    public InPlace() {}

    /**
     * Counts one more level of nesting, unless the stack has too many.
     *
     * @return what to run once the nested call has returned; null if the call should be dispatched instead
     */
    public @Nullable Runnable descend() {
        Carrier current = carrier;
        if (current == null || !current.isCurrent()) {
            current = Carrier.current();
            carrier = current;
        }
        return current.descend() ? current.ascent : null;
    }

    /**
     * Resumes {@code waiting} with null on this thread, with its own carried values.
     *
     * @param waiting what {@link CarryingFrame#carrying(Continuation)} or {@code createCoroutineUnintercepted} gave
     */
    public static void resume(Continuation<? super @Nullable Void> waiting) {
        if (CarriedValues.areInUse()) {
            ThreadState state = ThreadState.enterTurn(CarryingFrame.takeValues(waiting), ThreadState.elements());
            try {
                waiting.resume(null);
            } finally {
                ThreadState.leaveTurn(state);
            }
            return;
        }
        if (waiting instanceof ContinuationImpl frame) {
            frame.resume(null); // That saves a call through the interface.
        } else {
            waiting.resume(null);
        }
        CarriedValues.clearFirstLocals();
    }

    /**
     * Runs code that starts or resumes a coroutine for a caller who may block on it. An unconfined one then runs at once,
     * and not after another that is on this stack.
     *
     * @param code what starts or resumes it
     */
    public static void atOnce(Runnable code) {
        Trampoline.callBack(code);
    }

    /**
     * The thread on whose behalf this code runs.
     *
     * @return the current one, unless the code runs as written; then the dispatcher's, which waits for it
     */
    public static Thread thread() {
        return Carrier.thread();
    }

    /**
     * Whether {@code AsWritten.callTwin} can be used here.
     *
     * @return true in a coroutine that runs as written
     */
    public static boolean isWritten() {
        return Carrier.current().stack != null;
    }

    /** Throws {@link StackOverflowError} unless there is stack for an operation that is made of the runtime's own. */
    public static void requireStack() {
        Headroom.requireToLoad(2);
    }
}
