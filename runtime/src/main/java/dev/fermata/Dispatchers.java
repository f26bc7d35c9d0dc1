package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import java.util.concurrent.Executor;

/** The dispatchers that come with the runtime. None of their threads keeps the JVM alive. */
public final class Dispatchers {
    /** For computation: a {@code ForkJoinPool} with a thread for each processor, and at least two. */
    public static final CoroutineDispatcher DEFAULT = new DefaultDispatcher();

    /**
     * For calls that block: a thread for each task, virtual where the JDK has them. Cancelling a coroutine interrupts
     * its thread, and the {@link InterruptedException} that follows counts as the cancellation.
     */
    public static final CoroutineDispatcher BLOCKING = new BlockingDispatcher();

    /**
     * Resumes on whichever thread calls {@code resume}, and after a timer on the default pool. A resume from within
     * such a coroutine waits until that suspends.
     */
    public static final CoroutineDispatcher UNCONFINED = new CoroutineDispatcher() {
        @Override
        public boolean isDispatchNeeded(CoroutineContext context) {
            return false;
        }

        @Override
        public void dispatch(CoroutineContext context, Runnable task) {
            Trampoline.run(context, task);
        }

        @Override
        public String toString() {
            return "Dispatchers.UNCONFINED";
        }
    };

    private Dispatchers() {}

    /**
     * A dispatcher on {@code executor}, such as an event loop or {@code SwingUtilities::invokeLater}. Timers stay on
     * the runtime's thread even if the executor can schedule, so that shutting it down loses none. The tasks that
     * {@code shutdownNow} returns are coroutines' turns: run them, or those coroutines never end.
     */
    public static CoroutineDispatcher from(Executor executor) {
        requireNonNull(executor, "executor");
        return new CoroutineDispatcher() {
            @Override
            public void dispatch(CoroutineContext context, Runnable task) {
                executor.execute(task);
            }

            @Override
            public String toString() {
                return executor.toString();
            }
        };
    }
}
