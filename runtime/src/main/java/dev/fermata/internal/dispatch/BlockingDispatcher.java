package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.threads.Threads;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** The class of {@link Dispatchers#BLOCKING}. While a coroutine runs on it, cancellation interrupts the thread. */
public final class BlockingDispatcher extends Dispatcher implements ThreadContextElement {
    private static final String NAME = "fermata-blocking";

    /** What {@link Dispatchers#blockingOn} gives. */
    public record Home(CoroutineDispatcher dispatcher) implements CoroutineContext.Element {
        private static final Key<Home> KEY = new Key<>("blockingOn");

        @Override
        public Key<?> key() {
            return KEY;
        }
    }

    public BlockingDispatcher() {
        super(false);
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Home home = context.get(Home.KEY);
        // The task of a limited view serves other coroutines too.
        if (home != null && JobContext.dispatcherOf(context) == this) {
            try {
                home.dispatcher.dispatch(context, task);
                return;
            } catch (RejectedExecutionException gone) {
                // This dispatcher is the last resort, and rejects nothing.
            }
        }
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
