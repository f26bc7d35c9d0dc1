package dev.fermata.spring.proxy;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.reactor.Reactive.reactorContext;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Semaphore;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.reactor.Reactive;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/**
 * Runs advice that expects {@code proceed} to return the result. It gets a thread, on which the rest of the call runs too, so
 * that what the advice binds to the thread lasts for the whole call.
 */
final class BlockingAdvice {
    /** How many calls may hold a thread. Calls made from within those do not count, or they could wait for each other. */
    static final int MOST_THREADS = Integer.getInteger("fermata.adviceThreads", 200);

    static final Semaphore PERMITS = new Semaphore(MOST_THREADS);

    /** Unlike {@code Dispatchers.BLOCKING}, it never interrupts, which would break the rollback after a cancellation. */
    static final CoroutineDispatcher THREADS =
            Dispatchers.from(Executors.newCachedThreadPool(BlockingAdvice::newThread));

    private static final AtomicInteger COUNT = new AtomicInteger();

    private BlockingAdvice() {}

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(null, task, "fermata-advice-" + COUNT.incrementAndGet(), 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(BlockingAdvice.class.getClassLoader());
        return thread;
    }

    @Suspend
    static @Nullable Object around(Call call, int index, @Nullable Object[] arguments) throws Throwable {
        CoroutineContext caller = coroutineContext();
        Pinned outer = caller.get(Pinned.KEY);
        AtomicReference<@Nullable Object> result = new AtomicReference<>();
        if (outer != null && outer.isHere() && Transactions.isOpenHere() && call.relay == null) {
            // Side by side, two calls would share one stack, and each would see what the other's advice has bound to
            // it.
            outer.turns.withLock(() -> result.set(here(call, index, arguments)));
            return result.get();
        }
        if ((Transactions.isOpenHere() && ownsThread(caller)) || (outer != null && outer.isRunning(caller))) {
            return here(call, index, arguments);
        }
        SuspendRunnable<Throwable> moved = () -> withContext(THREADS, () -> result.set(here(call, index, arguments)));
        if (outer != null) {
            moved.run();
        } else {
            PERMITS.withPermit(moved);
        }
        return result.get();
    }

    /** A coroutine that is resumed in place may be in the middle of someone else's transaction. */
    static boolean ownsThread(CoroutineContext caller) {
        return caller.get(ContinuationInterceptor.KEY) instanceof CoroutineDispatcher dispatcher
                && dispatcher.isDispatchNeeded(caller);
    }

    @Suspend
    static @Nullable Object here(Call call, int index, @Nullable Object[] arguments) throws Throwable {
        CoroutineContext caller = coroutineContext();
        Context reactors = reactorContext();
        Map<Object, Object> resources = Transactions.resources();
        Plan.Run run = call.plan.runs.get(index);
        return call.segment(run, arguments, chosen -> {
                    boolean isSameTransaction = resources.equals(Transactions.resources())
                            && !(run.hasTransaction() && Transactions.isNested());
                    Pinned pinned =
                            new Pinned(caller.plus(Reactive.context(ThreadLocals.into(reactors))), isSameTransaction);
                    if (call.relay != null && pinned.holdsUpCaller()) {
                        throw Kind.refusal(
                                call.called,
                                "Another transaction than its consumer's",
                                "The two would need one thread at once. Read the flow outside the consumer's transaction.");
                    }
                    try {
                        return pinned.await(CallCoroutines.proceedWhole(call, index, chosen));
                    } catch (Throwable thrown) {
                        if (run.hasTransaction() && (thrown instanceof CancellationException || isCancelled(caller))) {
                            Transactions.abandon();
                        }
                        throw thrown;
                    }
                })
                .proceed();
    }

    static boolean isCancelled(CoroutineContext context) {
        Job job = context.get(Job.KEY);
        return job != null && job.isCancelled();
    }
}
