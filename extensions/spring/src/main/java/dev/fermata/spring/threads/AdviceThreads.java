package dev.fermata.spring.threads;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.withContext;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Semaphore;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The threads for advice that has no {@link Home}. Unlike those of {@code Dispatchers.BLOCKING}, they are never interrupted. */
public final class AdviceThreads {
    static final @Nullable Integer CHOSEN_LIMIT = Integer.getInteger("fermata.adviceThreads");
    static final Semaphore PERMITS = new Semaphore(CHOSEN_LIMIT == null ? 200 : CHOSEN_LIMIT);

    static final CoroutineDispatcher PLATFORM =
            Dispatchers.from(Executors.newCachedThreadPool(AdviceThreads::newThread));
    static final CoroutineDispatcher VIRTUAL =
            Dispatchers.from(task -> Dispatchers.BLOCKING.dispatch(CoroutineContext.EMPTY, task));

    private static final AtomicInteger COUNT = new AtomicInteger();

    static volatile boolean areVirtual;

    /** Marks a call that has a thread. Calls from within it need no permit, or they could wait for each other. */
    enum Admitted implements CoroutineContext.Element {
        CALL;

        static final Key<Admitted> KEY = new Key<>("Admitted");

        @Override
        public Key<?> key() {
            return KEY;
        }
    }

    private AdviceThreads() {}

    /**
     * Follows the application that has started last.
     *
     * @param areEnabled its {@code spring.threads.virtual.enabled}
     */
    public static void useVirtual(boolean areEnabled) {
        areVirtual = areEnabled && Runtime.version().feature() >= 21;
    }

    /**
     * Runs {@code advice} on a thread of its own.
     *
     * @param advice code that blocks
     * @return its result
     * @throws Throwable what it throws
     */
    @Suspend
    public static @Nullable Object run(SuspendSupplier<@Nullable Object, Throwable> advice) throws Throwable {
        boolean isVirtual = areVirtual;
        CoroutineContext moved = (isVirtual ? VIRTUAL : PLATFORM).plus(Admitted.CALL);
        if (coroutineContext().get(Admitted.KEY) != null || (isVirtual && CHOSEN_LIMIT == null)) {
            return withContext(moved, advice);
        }
        return PERMITS.withPermit(() -> withContext(moved, advice));
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(null, task, "fermata-advice-" + COUNT.incrementAndGet(), 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(AdviceThreads.class.getClassLoader());
        return thread;
    }
}
