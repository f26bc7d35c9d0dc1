package dev.fermata.internal.dispatch;

import dev.fermata.Dispatchers;
import dev.fermata.core.CoroutineContext;

/** The class of {@link Dispatchers#DEFAULT}. */
public final class DefaultDispatcher extends Dispatcher {
    public DefaultDispatcher() {
        super(false);
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Shared.POOL.submitFairly(task);
    }

    @Override
    void requeue(CoroutineContext context, Runnable task) {
        Shared.POOL.submitLast(task);
    }

    @Override
    public String toString() {
        return "Dispatchers.DEFAULT";
    }

    /** Not made before its first use, since that slows the start of a JVM. */
    private static final class Shared {
        static final FairPool POOL =
                new FairPool(Math.max(2, Runtime.getRuntime().availableProcessors()));
    }
}
