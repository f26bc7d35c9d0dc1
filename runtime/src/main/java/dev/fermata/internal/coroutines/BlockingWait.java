package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.Registration;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.dispatch.EventLoop;
import dev.fermata.internal.dispatch.LimitedDispatcher;
import dev.fermata.internal.dispatch.ThreadElements;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.JobTree;
import dev.fermata.internal.jobs.Listener;
import dev.fermata.internal.jobs.WorkElsewhere;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.internal.support.Failures;
import dev.fermata.linkage.ThreadBinding;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Trampoline;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A thread's wait for a job. A {@code ForkJoinPool} is told of it, so that another worker stands in. */
public final class BlockingWait extends Listener {
    private final Thread thread = Thread.currentThread();
    private final JobNode job;
    private final String name;
    private final String advice;
    private volatile boolean isOver;
    private @Nullable DeadlockCheck deadlocks;

    private BlockingWait(JobNode job, String name, String advice) {
        this.job = job;
        this.name = name;
        this.advice = advice;
        if (!job.listen(this)) {
            isOver = true;
        }
    }

    public static <T extends @Nullable Object> T runBlocking(CoroutineContext context, Block<T, ?> block) {
        Caller caller = new Caller();
        CoroutineContext bound = ThreadBinding.ofThisThread(caller);
        boolean isBound = bound != CoroutineContext.EMPTY;
        Body body = isBound ? ScopeJob.within(bound.plus(context), Bodies.of(block)) : Bodies.of(block);
        Trampoline outer = Trampoline.setAside();
        Registration interrupts = ThreadElements.keepInterrupting();
        try {
            Task<T, ?> task = Task.root(isBound ? caller.loop : caller.loop.plus(context), body);
            caller.job = task;
            new BlockingWait(task, "runBlocking", "Use future, or make the caller suspend").run(caller.loop);
            return task.valueOrThrow();
        } finally {
            Trampoline.restore(outer);
            if (interrupts != null) {
                interrupts.dispose();
            }
        }
    }

    /** The thread of a {@code runBlocking}, as frameworks see it. */
    private static final class Caller implements ThreadBinding.WaitingThread {
        final EventLoop loop = new EventLoop();

        @Nullable
        JobNode job;

        @Override
        public ContinuationInterceptor dispatcher() {
            return loop;
        }

        @Override
        public void runUntil(BooleanSupplier isDone) {
            JobNode root = requireNonNull(job);
            Registration serving = loop.serveFromTask();
            boolean interrupted = false;
            try {
                while (!isDone.getAsBoolean()) {
                    if (Thread.interrupted()) {
                        interrupted = true;
                        cancelForInterrupt(root);
                    } else if (!loop.runNext(root.context())) {
                        LockSupport.park(this);
                    }
                }
            } finally {
                serving.dispose();
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    private static void cancelForInterrupt(JobNode job) {
        job.cancel(Cancellation.because("runBlocking was interrupted", new InterruptedException()));
    }

    private void run(EventLoop loop) {
        CoroutineContext context = job.context();
        boolean interrupted = false;
        try {
            while (!isOver) {
                if (Thread.interrupted()) {
                    interrupted = true;
                    cancelForInterrupt(job);
                } else if (!loop.runNext(context)) {
                    park();
                }
            }
        } catch (Throwable gaveUp) {
            job.cancelUnchecked();
            job.whenCompleted(this::reportLateFailure);
            throw gaveUp;
        } finally {
            loop.end(context);
            if (interrupted) {
                thread.interrupt();
            }
        }
    }

    private void reportLateFailure() {
        Throwable failure = job.failure();
        if (failure != null) {
            Failures.report(job.context(), failure);
        }
    }

    /** Cancels the job of a root scope, and waits for it. An interrupt does not end the wait, and stays set. */
    public static void close(JobNode job) {
        Headroom.requireToLoad(2);
        job.cancelUnchecked();
        Trampoline.runQueued();
        List<JobNode> children = JobTree.children(job);
        if (children.stream().anyMatch(child -> child.isCompleted() && child.runsHere())) {
            // This is the completion handler of a child, which leaves the scope only afterwards.
            children.forEach(BlockingWait::awaitClosed);
        } else {
            awaitClosed(job);
        }
    }

    private static void awaitClosed(JobNode job) {
        WorkElsewhere.close(job, LimitedDispatcher.beneath(JobContext.dispatcherOf(job.context())));
        BlockingWait wait =
                new BlockingWait(job, "RootScope.close", "The scope is cancelled; use shutdown, which does not block");
        boolean interrupted = false;
        try {
            while (!wait.isOver) {
                interrupted |= Thread.interrupted();
                wait.park();
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void park() {
        Carrier.OwnStack stack = Carrier.current().stack;
        if (stack != null) {
            stack.willBlock();
        }
        if (thread instanceof ForkJoinWorkerThread) {
            new InPool().park();
        } else {
            parkPlainly();
        }
    }

    private final class InPool implements ForkJoinPool.ManagedBlocker {
        void park() {
            try {
                ForkJoinPool.managedBlock(this);
            } catch (RejectedExecutionException noMoreThreads) {
                parkPlainly();
            } catch (InterruptedException e) {
                thread.interrupt();
            }
        }

        @Override
        public boolean block() {
            parkPlainly();
            return true;
        }

        @Override
        public boolean isReleasable() {
            return isOver;
        }
    }

    private void parkPlainly() {
        if (deadlocks == null) {
            deadlocks = new DeadlockCheck(job, name, advice);
        }
        long nanos = deadlocks.check();
        if (nanos > 0 && !isOver) {
            LockSupport.parkNanos(this, nanos);
        }
    }

    @Override
    protected void onJobCompleted() {
        isOver = true;
        if (Thread.currentThread() != thread) {
            LockSupport.unpark(thread);
        }
    }
}
