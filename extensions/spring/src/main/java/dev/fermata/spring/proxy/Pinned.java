package dev.fermata.spring.proxy;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.linkage.CarriedState;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The rest of a call, as a child of its caller that runs on the thread of the advice. That thread serves as its dispatcher
 * until it has ended.
 *
 * <p>A call that is advised in turn waits further up the same stack. It goes on serving the outer call's other coroutines,
 * unless it has changed the thread's transaction, which those must not see.
 */
final class Pinned implements CoroutineContext.Element, Continuation<@Nullable Object> {
    static final Key<Pinned> KEY = new Key<>("Pinned");

    /** Taken by each advised call that is made in this one's transaction. */
    final Mutex turns = new Mutex();

    private final Thread thread = Thread.currentThread();
    private final @Nullable Pinned outer;
    private final Loop loop;
    private final boolean keepsBlockingCalls;
    private final Transactions.Guard guard = new Transactions.Guard();
    private final CoroutineContext context;
    private @Nullable Result<?> outcome;
    private @Nullable CarriedState stateAtEnd;

    Pinned(CoroutineContext caller, boolean isSameTransaction) {
        Pinned around = caller.get(KEY);
        outer = around != null && around.thread == thread ? around : null;
        loop = outer != null && isSameTransaction ? outer.loop : new Loop();
        keepsBlockingCalls = Transactions.isOpenHere() || (outer != null && outer.keepsBlockingCalls);
        CoroutineContext base = caller.plus(loop).plus(this);
        context = keepsBlockingCalls ? base.plus(Dispatchers.blockingOn(loop)).plus(guard) : base;
    }

    boolean isHere() {
        return thread == Thread.currentThread();
    }

    /** Whether coroutines that share this thread stand still until the call has ended. */
    boolean holdsUpCaller() {
        return outer != null && outer.loop != loop;
    }

    /** Whether the coroutine with this context is the call itself, on its thread, and not a child that it launched. */
    boolean isRunning(CoroutineContext coroutine) {
        for (Continuation<?> caller = callerOf(coroutine); caller != null; caller = callerOf(caller.context())) {
            if (caller == this) {
                return isHere();
            }
        }
        return false;
    }

    private static @Nullable Continuation<?> callerOf(CoroutineContext scope) {
        Job job = scope.get(Job.KEY);
        return job == null ? null : job.caller();
    }

    @Nullable
    Object await(Block<@Nullable Object, Throwable> rest) throws Throwable {
        try {
            Object result = Coroutines.withContext(CoroutineContext.EMPTY, rest, this);
            if (result != Intrinsics.COROUTINE_SUSPENDED) {
                return result;
            }
            while (outcome == null) {
                loop.take().run();
            }
            requireNonNull(stateAtEnd).adopt();
            return outcome.getOrThrow();
        } finally {
            guard.lift();
            if (outer == null || outer.loop != loop) {
                loop.end();
            }
        }
    }

    @Override
    public CoroutineContext context() {
        return context;
    }

    @Override
    public void resumeWith(Result<?> result) {
        stateAtEnd = CarriedState.current();
        outcome = result;
    }

    @Override
    public Key<?> key() {
        return KEY;
    }

    private static final class Loop extends CoroutineDispatcher {
        // Guarded by this.
        private final Queue<Runnable> tasks = new ArrayDeque<>();
        private boolean hasEnded;

        @Override
        public synchronized void dispatch(CoroutineContext context, Runnable task) {
            if (hasEnded) {
                throw new RejectedExecutionException("The advised call has returned");
            }
            tasks.add(task);
            notifyAll();
        }

        /** The call must end before its advice does, so an interrupt does not end the wait. It stays set. */
        synchronized Runnable take() {
            boolean interrupted = false;
            while (tasks.isEmpty()) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            return tasks.remove();
        }

        /** What is left belongs to coroutines that borrowed the dispatcher without being children. */
        void end() {
            List<Runnable> left;
            synchronized (this) {
                hasEnded = true;
                left = List.copyOf(tasks);
            }
            left.forEach(Runnable::run);
        }

        @Override
        public String toString() {
            return "the thread of blocking advice";
        }
    }
}
