package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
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

    private static final AtomicReferenceFieldUpdater<JobNode, @Nullable Suspension> SLOT =
            AtomicReferenceFieldUpdater.newUpdater(JobNode.class, Suspension.class, "slot");

    private final @Nullable JobNode parent;
    private final JobContext context;

    /** The suspension at which the body waits. It is apart from the listeners so that suspending takes no lock. */
    private volatile @Nullable Suspension slot;

    // Written under this lock.
    private volatile @Nullable CancellationException cancellation;
    private volatile @Nullable JobFailure failure;
    private volatile boolean completed;

    // Guarded by this.
    private @Nullable Listener listeners;
    private int children;
    private short reminders;
    private boolean bodyDone;

    /** Whether the parent waits for this job, as it does for all but a lazy one that has not started. */
    private boolean counted;

    JobNode(@Nullable JobNode parent, CoroutineContext inherited) {
        this.parent = parent;
        this.context = new JobContext(inherited, this);
    }

    static @Nullable JobNode of(CoroutineContext context) {
        return context instanceof JobContext known ? known.job : (JobNode) context.get(KEY);
    }

    /** What a coroutine with {@code context} must throw, or null if it is not cancelled. */
    static @Nullable CancellationException cancellationOf(CoroutineContext context) {
        JobNode job = of(context);
        CancellationException cause = job == null ? null : job.cancellation;
        return cause == null ? null : Cancellation.copyOf(cause);
    }

    static void ensureActive(CoroutineContext context) {
        CancellationException cancelled = cancellationOf(context);
        if (cancelled != null) {
            throw cancelled;
        }
    }

    static void ensureActive(Continuation<?> caller) {
        ensureActive(JobContext.of(caller));
    }

    /**
     * What a coroutine with {@code awaiter} throws when the work that it awaits was cancelled. An ancestor's mark
     * counts, since a cancellation on its way down may reach the awaited job first.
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

    /** Called once, last. Whoever is resumed from here may run in place for long, and holds up no other job. */
    void onLeftParent() {}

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

    /**
     * Has {@code suspension} hear of cancellation, unless another does. That may have come before, so check it
     * afterwards.
     */
    final boolean takeSlot(Suspension suspension) {
        return SLOT.compareAndSet(this, null, suspension);
    }

    final void freeSlot() {
        SLOT.lazySet(this, null);
    }

    /** The listeners, and one that stands for the suspension in the slot. */
    final synchronized List<Listener> listeners() {
        List<Listener> all = Link.list(listeners);
        Suspension waiting = slot;
        if (waiting != null) {
            all.add(new Suspension.Watcher(waiting, null));
        }
        return all;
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
                for (Listener listener : job.listeners()) {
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
        JobFailure known = failure;
        if (known == null) {
            failure = new JobFailure(exception);
        } else {
            known.add(exception);
        }
        return known == null;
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
        JobNode ended = completeAfter(null) ? this : null;
        while (ended != null) {
            JobNode next = ended.parent != null && ended.parent.completeAfter(ended) ? ended.parent : null;
            ended.onLeftParent();
            ended = next;
        }
    }

    /** Notes the end of {@code child}, or without one of the body, and tells whether that completed this job. */
    private boolean completeAfter(@Nullable JobNode child) {
        List<Listener> told = null;
        synchronized (this) {
            if (child == null) {
                bodyDone = true;
            } else {
                listeners = child.removeFrom(listeners);
                children -= child.counted ? 1 : 0;
            }
            if (completed || !bodyDone || children > 0) {
                return false;
            }
            completed = true;
            if (listeners != null) {
                told = Link.list(listeners);
                for (Listener listener : told) {
                    listeners = listener.removeFrom(listeners);
                }
            }
        }
        if (told == null) {
            onCompleted();
            return true;
        }
        for (Listener listener : told) {
            listener.beforeJobCompletes();
        }
        onCompleted();
        for (Listener listener : told) {
            listener.onJobCompleted();
        }
        return true;
    }

    /** The parent has completed, which it does before a child only if that is lazy and never started. */
    @Override
    final void onJobCompleted() {
        cancel();
    }

    final @Nullable CancellationException cancellation() {
        return cancellation;
    }

    final @Nullable JobFailure failures() {
        return failure;
    }

    final @Nullable Throwable failure() {
        JobFailure known = failure;
        return known == null ? null : known.first;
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
        ensureActive(completion);
        if (completed) {
            return null;
        }
        Suspension waiter = new Suspension(completion);
        return waiter.suspend(invokeOnCompletion(cause -> waiter.complete(null)));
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

    /**
     * Has {@code action} run when this job completes, before whoever waits for it goes on; or now, if too many wait.
     */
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
            if (kept) {
                reminders++;
            }
        }
        if (!kept) {
            action.run();
        }
        return () -> {
            synchronized (this) {
                if (listener.isLinked()) {
                    reminders--;
                }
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
