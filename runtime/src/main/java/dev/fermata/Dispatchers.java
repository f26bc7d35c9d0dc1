package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.dispatch.BlockingDispatcher;
import dev.fermata.internal.dispatch.DefaultDispatcher;
import dev.fermata.internal.dispatch.ExecutorDispatcher;
import dev.fermata.internal.dispatch.Interrupts;
import dev.fermata.internal.dispatch.UnconfinedDispatcher;
import java.util.concurrent.Executor;

/** The dispatchers that come with the runtime. None of their threads keeps the JVM alive. */
public final class Dispatchers {
    /** For computation: a {@code ForkJoinPool} with a thread for each processor, and at least two. */
    public static final CoroutineDispatcher DEFAULT = new DefaultDispatcher();

    /**
     * For calls that block: a thread for each task, virtual where the JDK has them. Cancelling a coroutine interrupts
     * its thread, and the {@link InterruptedException} that follows counts as the cancellation, also as the cause of another exception.
     */
    public static final CoroutineDispatcher BLOCKING = new BlockingDispatcher();

    /**
     * Resumes on whichever thread calls {@code resume}, and after a timer on the default pool. A resume from within
     * such a coroutine waits until that suspends.
     */
    public static final CoroutineDispatcher UNCONFINED = new UnconfinedDispatcher();

    private Dispatchers() {}

    /**
     * A context element under which {@link #BLOCKING} runs coroutines on {@code home}, and not on threads of its own.
     * It is for a framework that has bound something to one thread, such as a JDBC transaction. The {@code dispatch} of
     * {@code home} must only queue its task, since the timer's thread may call it.
     *
     * @param home the dispatcher of that thread
     * @return the context element
     */
    public static CoroutineContext blockingOn(CoroutineDispatcher home) {
        return new BlockingDispatcher.Home(requireNonNull(home, "home"));
    }

    /**
     * Has the cancellation of a coroutine interrupt this thread, as on {@link #BLOCKING}, for a framework that blocks on its behalf.
     *
     * @param coroutine its context
     * @return what ends that, and clears the interrupt if there was one
     */
    public static Registration interruptOnCancellation(CoroutineContext coroutine) {
        return Interrupts.onCancellation(requireNonNull(coroutine, "coroutine"));
    }

    /**
     * A dispatcher on {@code executor}, such as an event loop or {@code SwingUtilities::invokeLater}. Timers stay on
     * the runtime's thread even if the executor can schedule, so that shutting it down loses none. The tasks that
     * {@code shutdownNow} returns are coroutines' turns: run them, or those coroutines never end.
     *
     * <pre>{@code
     * CoroutineDispatcher swing = Dispatchers.from(SwingUtilities::invokeLater);
     * }</pre>
     *
     * @param executor the executor
     * @return the dispatcher, which is worth keeping in a field
     */
    public static CoroutineDispatcher from(Executor executor) {
        return new ExecutorDispatcher(executor);
    }
}
