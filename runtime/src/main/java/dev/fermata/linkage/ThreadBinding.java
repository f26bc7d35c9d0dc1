package dev.fermata.linkage;

import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a coroutine to what a framework has bound to the thread that starts it, such as a JDBC transaction. It is asked
 * where the coroutine is part of that thread's work: in {@code runBlocking}, {@code VirtualTime.run}, {@code mono} and
 * {@code flux}. Register an implementation with {@link java.util.ServiceLoader}, as {@code fermata-spring} does.
 */
public interface ThreadBinding {
    /** A thread that runs a coroutine's turns while it waits for the end. */
    interface WaitingThread {
        /**
         * What runs tasks on this thread.
         *
         * @return a {@code CoroutineDispatcher} whose {@code dispatch} only queues
         */
        ContinuationInterceptor dispatcher();

        /**
         * For plain code in one of those tasks: runs further ones meanwhile.
         *
         * @param isDone asked after each task
         */
        void runUntil(BooleanSupplier isDone);

        /**
         * For a call during which this thread's other coroutines must stand still.
         *
         * @return a virtual clock of its own if this thread drives one, which could not move meanwhile; else null
         */
        default @Nullable WaitingThread withOwnClock() {
            return null;
        }
    }

    /** A thread element for state that must be with the code when that runs as written, on a thread of its own. */
    interface Movable extends CoroutineContext.Element {
        /**
         * Takes the state off this thread, which now waits while another goes on in its place.
         *
         * @return what puts it on that one
         */
        Runnable pack();
    }

    /**
     * Looks at this thread.
     *
     * @param waiting this thread, if it will wait for the coroutine
     * @return elements for the coroutine's context; empty if nothing is bound here
     */
    CoroutineContext elementsFor(@Nullable WaitingThread waiting);

    /**
     * Asks each registered binding.
     *
     * @param waiting this thread, if it will wait for the coroutine
     * @return the elements of all
     */
    static CoroutineContext ofThisThread(@Nullable WaitingThread waiting) {
        CoroutineContext all = CoroutineContext.EMPTY;
        for (ThreadBinding binding : Services.Bindings.ALL) {
            all = all.plus(binding.elementsFor(waiting));
        }
        return all;
    }
}
