package dev.fermata.internal.dispatch;

import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.threads.Threads;
import java.util.concurrent.Executor;

/** The class of {@link Dispatchers#BLOCKING}. While a coroutine runs on it, cancellation interrupts the thread. */
public final class BlockingDispatcher extends Dispatcher implements ThreadContextElement {
    private static final String NAME = "fermata-blocking";

    public BlockingDispatcher() {
        super(false);
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Thread thread = Threads.virtual(NAME, task);
        if (thread != null) {
            thread.start();
        } else {
            Pool.EXECUTOR.execute(task);
        }
    }

    @Override
    public Registration install(CoroutineContext context) {
        return Interrupts.onCancellation(context);
    }

    @Override
    public String toString() {
        return "Dispatchers.BLOCKING";
    }

    private static final class Pool {
        private static final Executor EXECUTOR = new Threads.Elastic(NAME);
    }
}
