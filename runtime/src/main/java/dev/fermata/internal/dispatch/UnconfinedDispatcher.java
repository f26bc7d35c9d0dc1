package dev.fermata.internal.dispatch;

import static dev.fermata.internal.support.Failures.guarded;

import dev.fermata.Dispatchers;
import dev.fermata.core.CoroutineContext;
import dev.fermata.threads.Lane;
import dev.fermata.threads.Trampoline;

/** The class of {@link Dispatchers#UNCONFINED}. */
public final class UnconfinedDispatcher extends Dispatcher {
    public UnconfinedDispatcher() {
        super(false);
    }

    @Override
    public boolean isDispatchNeeded(CoroutineContext context) {
        return false;
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Lane.leave();
        Trampoline.run(guarded(context, task));
    }

    @Override
    boolean onlyQueues() {
        return false;
    }

    @Override
    public String toString() {
        return "Dispatchers.UNCONFINED";
    }
}
