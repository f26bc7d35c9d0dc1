package dev.fermata.internal.dispatch;

import static java.util.Objects.requireNonNull;

import dev.fermata.Registration;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Fifo;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;

/** The dispatcher of {@code runBlocking}: the blocked thread itself. That thread's own tasks need no lock. */
public final class EventLoop extends Dispatcher {
    private final Thread owner = Carrier.thread();
    private volatile Thread sleeper = Thread.currentThread();
    private final Fifo<Runnable> tasks = new Fifo<>();

    // Written under this lock.
    private final Fifo<Runnable> fromOthers = new Fifo<>();
    private volatile boolean hasFromOthers;
    private boolean ended;

    /** Whether the owner is inside one of its tasks. */
    private boolean isInTask;

    public EventLoop() {
        super(false);
    }

    /** Runs one task, and tells whether there was one. Only the owner calls this. */
    public boolean runNext(CoroutineContext context) {
        takeFromOthers();
        Runnable task = tasks.poll();
        if (task != null) {
            isInTask = true;
            Failures.guard(context, task);
            isInTask = false;
        }
        return task != null;
    }

    /** For a task that serves the loop meanwhile, maybe from a stack of its own. The result ends that. */
    public Registration serveFromTask() {
        Thread before = sleeper;
        sleeper = Thread.currentThread();
        isInTask = false;
        return () -> {
            sleeper = before;
            isInTask = true;
        };
    }

    /** Rejects further tasks, and runs those that it has taken. */
    public void end(CoroutineContext context) {
        synchronized (this) {
            ended = true;
        }
        while (runNext(context)) {
            // These belong to coroutines that borrowed the dispatcher without being children.
        }
    }

    private void takeFromOthers() {
        if (hasFromOthers) {
            synchronized (this) {
                while (!fromOthers.isEmpty()) {
                    tasks.add(requireNonNull(fromOthers.peek()));
                    fromOthers.poll(); // Only now, as adding may run out of memory.
                }
                hasFromOthers = false;
            }
        }
    }

    private boolean isOpenOnThisThread() {
        return Carrier.thread() == owner && !ended;
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        if (isOpenOnThisThread()) {
            takeFromOthers(); // They came first.
            tasks.add(task);
            return;
        }
        synchronized (this) {
            if (ended) {
                throw new RejectedExecutionException("runBlocking has returned");
            }
            fromOthers.add(task);
            hasFromOthers = true;
        }
        LockSupport.unpark(sleeper);
    }

    @Override
    boolean needsThisThread() {
        return isOpenOnThisThread() && isInTask;
    }

    @Override
    public String toString() {
        return "runBlocking";
    }
}
