package dev.fermata.internal.dispatch;

import static java.util.Objects.requireNonNull;

import dev.fermata.Dispatchers;
import dev.fermata.core.CoroutineContext;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ThreadPoolExecutor;

/** What {@link Dispatchers#from} gives. */
public final class ExecutorDispatcher extends Dispatcher {
    final Executor executor;

    public ExecutorDispatcher(Executor executor) {
        super(true);
        this.executor = requireNonNull(executor, "executor");
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        executor.execute(task);
    }

    @Override
    Spare spare() {
        if (!Sighting.of(this).isOnlyOfThisThread() || executor instanceof ForkJoinPool) {
            return Spare.YES;
        }
        if (executor instanceof ThreadPoolExecutor pool) {
            // A pool grows past its core size only when its queue is full.
            boolean isSingle = pool.getMaximumPoolSize() == 1
                    || (pool.getCorePoolSize() <= 1 && pool.getQueue().remainingCapacity() > Integer.MAX_VALUE / 2);
            return isSingle && !pool.isShutdown() ? Spare.NO : isSingle ? Spare.UNKNOWN : Spare.YES;
        }
        return Spare.UNKNOWN;
    }

    @Override
    public String toString() {
        return executor.toString();
    }
}
