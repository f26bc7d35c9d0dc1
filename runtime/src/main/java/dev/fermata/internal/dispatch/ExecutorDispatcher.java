package dev.fermata.internal.dispatch;

import static java.util.Objects.requireNonNull;

import dev.fermata.Dispatchers;
import dev.fermata.core.CoroutineContext;
import dev.fermata.threads.Threads;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What {@link Dispatchers#from} gives. */
public final class ExecutorDispatcher extends Dispatcher {
    /** The classes of {@code Executors.newSingleThreadExecutor}, before and since JDK 21. */
    private static final Set<String> SINGLE = Set.of(
            "java.util.concurrent.Executors$FinalizableDelegatedExecutorService",
            "java.util.concurrent.Executors$AutoShutdownDelegatedExecutorService");

    /** One executor may have several dispatchers. */
    private static final Map<Executor, AtomicLong> ONLY_THREADS = Collections.synchronizedMap(new WeakHashMap<>());

    private final Executor executor;

    /** The id of the thread that last ran a task; null unless the executor is known to have only one. */
    private final @Nullable AtomicLong onlyThread;

    public ExecutorDispatcher(Executor executor) {
        super(true);
        this.executor = requireNonNull(executor, "executor");
        this.onlyThread = hasOneThread() ? ONLY_THREADS.computeIfAbsent(executor, unused -> new AtomicLong()) : null;
    }

    private boolean hasOneThread() {
        // A pool grows past its core size only when its queue is full.
        return executor instanceof ThreadPoolExecutor pool
                ? pool.getMaximumPoolSize() == 1
                        || (pool.getCorePoolSize() <= 1 && pool.getQueue().remainingCapacity() > Integer.MAX_VALUE / 2)
                : SINGLE.contains(executor.getClass().getName());
    }

    void noteOwnThread() {
        if (onlyThread != null) {
            onlyThread.lazySet(Threads.currentId());
        }
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        executor.execute(task);
    }

    @Override
    boolean needsThisThread() {
        // What an executor rejects ends elsewhere.
        return onlyThread != null
                && onlyThread.get() == Threads.currentId()
                && hasOneThread()
                && !((ExecutorService) executor).isShutdown();
    }

    @Override
    public String toString() {
        return executor.toString();
    }
}
