package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The tree of jobs. No method holds two locks, calls out under one, or recurses, so the tree may be of any depth.
 *
 * <pre>
 * state       is                             left by
 * running     !bodyDone                      finishBody, from the thread that ran the body
 * completing  bodyDone, children &gt; 0         the last child to complete
 * completed   completed                      never
 * </pre>
 *
 * Until it has completed, any thread may set {@code cancellation}, once, and a failure sets it too. On completion the
 * job hears first, then its listeners in the order in which they came, then its parent.
 */
abstract sealed class JobNode extends Listener implements Job permits RootJob, Coroutine {
    /** A scope that lives long must not keep every failure that might yet be awaited. */
    private static final int MOST_REMINDERS = 1024;

    private final @Nullable JobNode parent;
    private final CoroutineContext context;

    private volatile @Nullable CancellationException cancellation;
    private volatile boolean completed;

    // Guarded by this.
    private @Nullable Listener listeners;
    private @Nullable Throwable failure;
    private @Nullable Set<Throwable> laterFailures;
    private int children;
    private int reminders;
    private boolean bodyDone;

    /** Whether the parent waits for this job, as it does for all but a lazy one that has not started. */
    private boolean counted;

    JobNode(@Nullable JobNode parent, CoroutineContext inherited) {
        this.parent = parent;
        this.context = inherited.plus(this);
    }

    static @Nullable JobNode of(CoroutineContext context) {
        return (JobNode) context.get(KEY);
    }

    static void ensureActive(CoroutineContext context) {
        JobNode job = of(context);
        CancellationException cause = job == null ? null : job.cancellation;
        if (cause != null) {
            throw new Cancellation(cause);
        }
    }

    /**
     * What a coroutine with {@code awaiter} throws when the work that it awaits was cancelled. An ancestor's mark counts,
     * since a cancellation on its way down may reach the awaited job first.
     */
    static RuntimeException whenCancelled(CancellationException awaited, CoroutineContext awaiter) {
        for (JobNode job = of(awaiter); job != null; job = job.parent) {
            CancellationException own = job.cancellation;
            if (own != null) {
                return new Cancellation(own);
            }
        }
        return new CancelledElsewhereException(awaited);
    }

    /** Whether the failure of a child stays with that child. */
    boolean supervises() {
        return false;
    }

    /** Whether this job's failure is also its parent's, rather than thrown at a caller. */
    boolean failsParent() {
        return false;
    }

    boolean isOpen() {
        return true;
    }

    /** Called once, after the whole subtree is marked. */
    void onCancelled() {}

    /** Called once, before the listeners. */
    void onCompleted() {}

    abstract String kind();

    public final CoroutineContext context() {
        return context;
    }

    final @Nullable JobNode parent() {
        return parent;
    }

    /** Joins the parent, and takes over its cancellation. */
    final void attach(boolean isLazy) {
        if (parent == null) {
            return;
        }
        synchronized (parent) {
            if (parent.completed || !parent.isOpen()) {
                throw new IllegalStateException("Cannot start a coroutine: its scope has ended or been closed");
            }
            parent.listeners = addTo(parent.listeners);
            counted = !isLazy;
            parent.children += isLazy ? 0 : 1;
        }
        CancellationException inherited = parent.cancellation;
        if (inherited != null) {
            cancel(inherited);
        }
    }

    /** Makes the parent wait for a lazy job; false if it is too late. */
    final boolean startCounting() {
        JobNode waiting = requireNonNull(parent);
        synchronized (waiting) {
            counted = !waiting.completed;
            waiting.children += counted ? 1 : 0;
            return counted;
        }
    }

    /** Adds a listener; false if the job has completed. Cancellation may have come before, so check it afterwards. */
    final synchronized boolean listen(Listener listener) {
        if (!completed) {
            listeners = listener.addTo(listeners);
        }
        return !completed;
    }

    final synchronized void unlisten(Listener listener) {
        listeners = listener.removeFrom(listeners);
    }

    final synchronized List<Listener> listeners() {
        return Listener.list(listeners);
    }

    @Override
    public final void cancel() {
        if (cancellation == null && !completed) {
            cancel(new CancellationException("The job was cancelled"));
        }
    }

    /** Marks the whole subtree before it wakes anyone, so that no one who wakes sees a part still active. */
    final void cancel(CancellationException cause) {
        List<JobNode> marked = new ArrayList<>();
        List<Listener> waiting = new ArrayList<>();
        Deque<JobNode> pending = new ArrayDeque<>(List.of(this));
        for (JobNode job = pending.poll(); job != null; job = pending.poll()) {
            synchronized (job) {
                if (job.completed || job.cancellation != null) {
                    continue;
                }
                job.cancellation = cause;
                marked.add(job);
                for (Listener listener : Listener.list(job.listeners)) {
                    if (listener instanceof JobNode child) {
                        pending.add(child);
                    } else {
                        waiting.add(listener);
                    }
                }
            }
        }
        waiting.forEach(listener -> listener.onJobCancelled(cause));
        marked.forEach(JobNode::onCancelled);
    }

    /** Records a failure here and in each ancestor that shares it, and cancels them at once. */
    final void fail(Throwable exception) {
        JobNode top = this;
        for (JobNode job = this; job != null; job = job.sharesFailure() ? job.parent : null) {
            top = job;
            if (!job.record(exception)) {
                break;
            }
        }
        CancellationException cause = Failures.cancellation("A coroutine in this scope failed", exception);
        top.cancel(cause);
        cancel(cause);
    }

    /** Tells whether this is the first failure; a later one is attached to that. */
    private synchronized boolean record(Throwable exception) {
        if (failure == null) {
            failure = exception;
            return true;
        }
        if (laterFailures == null) {
            laterFailures = Collections.newSetFromMap(new IdentityHashMap<>());
            laterFailures.addAll(List.of(failure.getSuppressed()));
        }
        if (exception != failure && laterFailures.add(exception)) {
            failure.addSuppressed(exception);
        }
        return false;
    }

    /** Whether this is, or is inside, a {@code nonCancellable}. */
    final boolean isCleanUp() {
        JobNode top = this;
        while (top.parent != null) {
            top = top.parent;
        }
        return top instanceof ScopeJob scope && scope.isNonCancellable();
    }

    final boolean sharesFailure() {
        return parent != null && failsParent() && !parent.supervises();
    }

    /** Notes that the body has ended, and completes this job and each ancestor that waited only for it. */
    final void finishBody() {
        synchronized (this) {
            bodyDone = true;
        }
        for (JobNode job = this; job != null && job.tryComplete(); job = job.parent) {
            job.leaveParent();
        }
    }

    private boolean tryComplete() {
        List<Listener> told;
        synchronized (this) {
            if (completed || !bodyDone || children > 0) {
                return false;
            }
            completed = true;
            told = Listener.list(listeners);
            for (Listener listener : told) {
                listeners = listener.removeFrom(listeners);
            }
        }
        told.forEach(Listener::beforeJobCompletes);
        onCompleted();
        told.forEach(Listener::onJobCompleted);
        return true;
    }

    private void leaveParent() {
        if (parent != null) {
            synchronized (parent) {
                parent.listeners = removeFrom(parent.listeners);
                parent.children -= counted ? 1 : 0;
            }
        }
    }

    /** The parent has completed, which it does before a child only if that is lazy and never started. */
    @Override
    final void onJobCompleted() {
        cancel();
    }

    final @Nullable CancellationException cancellation() {
        return cancellation;
    }

    final synchronized @Nullable Throwable failure() {
        return failure;
    }

    /** The failure, or else the cancellation, or else null. */
    final @Nullable Throwable cause() {
        Throwable failed = failure();
        return failed != null ? failed : cancellation;
    }

    final synchronized boolean isBodyDone() {
        return bodyDone;
    }

    @Override
    public final CoroutineContext.Key<?> key() {
        return KEY;
    }

    @Override
    public boolean start() {
        return false;
    }

    @Override
    public boolean isActive() {
        return cancellation == null && !completed;
    }

    @Override
    public final boolean isCancelled() {
        return cancellation != null;
    }

    @Override
    public final boolean isCompleted() {
        return completed;
    }

    @Override
    public final @Nullable Object join(Continuation<? super @Nullable Void> completion) {
        start();
        if (completed) {
            ensureActive(completion.context());
            return null;
        }
        Suspension<@Nullable Void> waiter = Suspension.begin(completion);
        Registration registration = invokeOnCompletion(cause -> waiter.resume(null));
        waiter.invokeOnCancellation(cause -> registration.dispose());
        return waiter.getOrThrow();
    }

    @Override
    public final Registration invokeOnCompletion(Consumer<? super @Nullable Throwable> handler) {
        requireNonNull(handler, "handler");
        Listener listener = new Listener() {
            @Override
            void onJobCompleted() {
                Failures.guard(context, () -> handler.accept(cause()));
            }
        };
        if (!listen(listener)) {
            listener.onJobCompleted();
        }
        return () -> unlisten(listener);
    }

    /** Has {@code action} run when this job completes, before whoever waits for it goes on; or now, if too many wait. */
    final Registration remindAtEnd(Runnable action) {
        Listener listener = new Listener() {
            @Override
            void beforeJobCompletes() {
                action.run();
            }
        };
        boolean kept;
        synchronized (this) {
            kept = reminders < MOST_REMINDERS && listen(listener);
            reminders += kept ? 1 : 0;
        }
        if (!kept) {
            action.run();
        }
        return () -> {
            synchronized (this) {
                reminders -= listener.isLinked() ? 1 : 0;
                unlisten(listener);
            }
        };
    }

    @Override
    public CompletableFuture<?> asFuture() {
        return FutureBridge.<@Nullable Void>toFuture(this, () -> null);
    }

    @Override
    public final String dump() {
        return JobDump.of(this);
    }

    @Override
    public final String toString() {
        return JobDump.describe(this);
    }
}
