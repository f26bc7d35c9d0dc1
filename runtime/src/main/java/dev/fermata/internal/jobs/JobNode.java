package dev.fermata.internal.jobs;

import static dev.fermata.internal.support.Failures.guarded;
import static java.util.Objects.requireNonNull;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Job;
import dev.fermata.Registration;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.support.RingNode;
import dev.fermata.internal.support.TimerSafe;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.ThreadState;
import dev.fermata.threads.Threads;
import dev.fermata.threads.Trampoline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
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
public abstract non-sealed class JobNode extends Listener implements Job {

    private static final AtomicReferenceFieldUpdater<JobNode, @Nullable Wait> SLOT =
            AtomicReferenceFieldUpdater.newUpdater(JobNode.class, Wait.class, "slot");

    /** How many children on a pool a job links one by one, before it gathers them in {@link Brood}s. */
    private static final int FEW = 16;

    private final @Nullable JobNode parent;
    private final JobContext context;

    /** The suspension at which the body waits. It is apart from the listeners so that suspending takes no lock. */
    private volatile @Nullable Wait slot;

    /**
     * The id of the thread that runs a turn of the body, or tells the listeners; else zero. Two turns may overlap
     * and race for it, but a thread finds its own id here only while it is inside a turn.
     */
    private int thread;

    // Written under this lock.
    private volatile @Nullable CancellationException cancellation;
    private volatile @Nullable JobFailure failure;
    private volatile boolean completed;

    // Guarded by this.
    private @Nullable Listener listeners;
    private int children;

    private boolean bodyDone;
    private byte pooledChildren;

    /** Whether the parent waits for this job, as it does for all but a lazy one that has not started. */
    private boolean counted;

    protected JobNode(@Nullable JobNode parent, CoroutineContext inherited) {
        this.parent = parent;
        this.context = new JobContext(inherited, this);
    }

    public static @Nullable JobNode of(CoroutineContext context) {
        return context instanceof JobContext known ? known.job : (JobNode) context.get(KEY);
    }

    /** What a coroutine with {@code context} must throw, or null if it is not cancelled. */
    public static @Nullable CancellationException cancellationOf(CoroutineContext context) {
        JobNode job = of(context);
        CancellationException cause = job == null ? null : job.cancellation;
        return cause == null ? null : Cancellation.copyOf(cause, job);
    }

    public static void ensureActive(CoroutineContext context) {
        CancellationException cancelled = cancellationOf(context);
        if (cancelled != null) {
            throw cancelled;
        }
    }

    public static void ensureActive(Continuation<?> caller) {
        ensureActive(JobContext.of(caller));
    }

    /**
     * What a coroutine with {@code awaiter} throws when the work that it awaits was cancelled. An ancestor's mark
     * counts, since a cancellation on its way down may reach the awaited job first.
     */
    public static RuntimeException whenCancelled(CancellationException awaited, CoroutineContext awaiter) {
        JobNode job = of(awaiter);
        CancellationException own = job == null ? null : job.cancellationAtOrAbove();
        return own == null ? new CancelledElsewhereException(awaited) : Cancellation.copyOf(own, job);
    }

    public final @Nullable CancellationException cancellationAtOrAbove() {
        for (JobNode job = this; job != null; job = job.parent) {
            if (job.cancellation != null) {
                return job.cancellation;
            }
        }
        return null;
    }

    /** Null, unless this is a supervisor: a job in which the failure of a child stays with that child. */
    public @Nullable Unawaited unawaited() {
        return null;
    }

    /** Whether this is lazy, and has not started. */
    protected boolean isNew() {
        return false;
    }

    /** Whether a timer in real time may cancel it. */
    protected boolean hasRealDeadline() {
        return false;
    }

    /** Whether this is a scope whose caller has suspended. */
    protected boolean hasSuspendedCaller() {
        return false;
    }

    protected boolean isNonCancellable() {
        return false;
    }

    /** Whether this job's failure is also its parent's, rather than thrown at a caller. */
    protected boolean failsParent() {
        return false;
    }

    protected boolean isOpen() {
        return true;
    }

    /** Called once, after the whole subtree is marked, and perhaps on the timer thread. */
    protected void onCancelled() {}

    /** Called once, before the listeners. */
    protected void onCompleted() {}

    /** Called once, last. Whoever is resumed from here may run in place for long, and holds up no other job. */
    protected void onLeftParent() {}

    protected abstract String kind();

    public final CoroutineContext context() {
        return context;
    }

    public final @Nullable JobNode parent() {
        return parent;
    }

    /** Joins the parent, and takes over its cancellation. */
    public final void attach(boolean isLazy) {
        attach(isLazy, false);
    }

    /** The same for a child that will end on a thread of a pool, in no particular order. */
    public final void attachPooled() {
        attach(false, true);
    }

    private void attach(boolean isLazy, boolean isPooled) {
        if (parent == null) {
            return;
        }
        synchronized (parent) {
            if (parent.completed || !parent.isOpen()) {
                throw new IllegalStateException("Cannot start a coroutine: its scope has ended or been closed");
            }
            counted = !isLazy;
            if (isPooled && parent.pooledChildren == FEW && !parent.bodyDone) {
                parent.openBrood().add(this);
            } else {
                parent.append(this);
                parent.children += isLazy ? 0 : 1;
                if (isPooled && parent.pooledChildren < FEW) {
                    parent.pooledChildren++;
                }
            }
        }
        CancellationException inherited = parent.cancellation;
        if (inherited != null) {
            cancel(inherited);
        }
    }

    /** Under the lock. A brood that has room stays the last of the listeners. */
    private void append(Listener listener) {
        Brood open = broodWithRoom();
        listeners = listener.addTo(open == null ? listeners : open.removeFrom(listeners));
        if (open != null) {
            listeners = open.addTo(listeners);
        }
    }

    private @Nullable Brood broodWithRoom() {
        return pooledChildren == FEW && RingNode.last(listeners) instanceof Brood last && last.hasRoom() ? last : null;
    }

    private Brood openBrood() {
        Brood open = broodWithRoom();
        if (open == null) {
            open = new Brood();
            listeners = open.addTo(listeners);
            children++;
        }
        return open;
    }

    /** Makes the parent wait for a lazy job; false if one of the two has completed. */
    public final boolean startCounting() {
        JobNode waiting = requireNonNull(parent);
        synchronized (waiting) {
            counted = isLinked();
            waiting.children += counted ? 1 : 0;
            return counted;
        }
    }

    /** Adds a listener; false if the job has completed. Cancellation may have come before, so check it afterwards. */
    public final synchronized boolean listen(Listener listener) {
        if (!completed) {
            append(listener);
        }
        return !completed;
    }

    public final synchronized void unlisten(Listener listener) {
        listeners = listener.removeFrom(listeners);
    }

    /**
     * Has {@code suspension} hear of cancellation, unless another does. That may have come before, so check it
     * afterwards.
     */
    public final boolean takeSlot(Wait suspension) {
        return SLOT.compareAndSet(this, null, suspension);
    }

    public final void freeSlot() {
        SLOT.lazySet(this, null);
    }

    /** The listeners, and one that stands for the suspension in the slot. */
    final synchronized List<Listener> listeners() {
        List<Listener> all = new ArrayList<>(2);
        for (Listener each = listeners; each != null; each = each.after(listeners)) {
            if (each instanceof Brood brood) {
                brood.addMembersTo(all);
            } else {
                all.add(each);
            }
        }
        Wait waiting = slot;
        if (waiting != null) {
            all.add(new Wait.Watcher(waiting, null));
        }
        return all;
    }

    @Override
    public final void cancel() {
        if (cancellation == null && !completed) {
            Headroom.requireToLoad(1);
            cancelUnchecked();
        }
    }

    /** For the kernel, which is in the middle of a change and has checked the stack before. */
    public final void cancelUnchecked() {
        if (cancellation == null && !completed) {
            cancel(new CancellationException("The job was cancelled"));
        }
    }

    /** Marks the whole subtree before it wakes anyone, so that no one who wakes sees a part still active. */
    public final void cancel(CancellationException cause) {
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
    public final void fail(Throwable exception) {
        JobNode top = this;
        for (JobNode job = this; job != null; job = job.sharesFailure() ? job.parent : null) {
            top = job;
            if (!job.record(exception)) {
                break;
            }
        }
        CancellationException cause = Cancellation.because("A coroutine in this scope failed", exception);
        top.cancel(cause);
        cancel(cause);
    }

    /** Tells whether this is the first failure; a later one is attached to that. */
    private synchronized boolean record(Throwable exception) {
        JobFailure known = failure;
        if (known == null) {
            failure = new JobFailure(exception);
        } else {
            known.tree.add(exception);
        }
        return known == null;
    }

    /** Whether this is, or is inside, a {@code nonCancellable}. */
    public final boolean isCleanUp() {
        JobNode top = this;
        while (top.parent != null) {
            top = top.parent;
        }
        return top.isNonCancellable();
    }

    public final boolean sharesFailure() {
        return parent != null && failsParent() && parent.unawaited() == null;
    }

    /** Notes that the body has ended, and completes this job and each ancestor that waited only for it. */
    public final void finishBody() {
        JobNode ended = completeAfter(null) ? this : null;
        while (ended != null) {
            JobNode next = ended.leaveParent() ? ended.parent : null;
            ended.onLeftParent();
            ended = next;
        }
    }

    /** Tells whether that completed the parent. */
    private boolean leaveParent() {
        if (parent == null) {
            return false;
        }
        // Others change the links of a counted child, but never take it out of the ring.
        if (counted && proxy() instanceof Brood brood) {
            return brood.remove(this) && parent.completeAfter(brood);
        }
        return parent.completeAfter(this);
    }

    /** Notes the end of {@code child}, or without one of the body, and tells whether that completed this job. */
    private boolean completeAfter(@Nullable Listener child) {
        List<Listener> told = null;
        synchronized (this) {
            Listener leaving = child;
            if (child == null) {
                bodyDone = true;
                Brood open = broodWithRoom();
                leaving = open != null && open.seal() ? open : null;
            }
            if (leaving != null) {
                listeners = leaving.removeFrom(listeners);
                children -= leaving instanceof JobNode job && !job.counted ? 0 : 1;
            }
            if (completed || !bodyDone || children > 0) {
                return false;
            }
            completed = true;
            if (listeners != null) {
                told = RingNode.list(listeners);
                for (Listener listener : told) {
                    listeners = listener.removeFrom(listeners);
                }
            }
        }
        Unawaited unawaited = unawaited();
        if (unawaited != null) {
            unawaited.reportAll();
        }
        onCompleted();
        if (told != null) {
            int mark = runsHere() ? 0 : beginTurn();
            for (Listener listener : told) {
                listener.onJobCompleted();
            }
            endTurn(mark);
        }
        return true;
    }

    /** The parent has completed, which it does before a child only if that is lazy and never started. */
    @Override
    protected final void onJobCompleted() {
        cancelUnchecked();
    }

    public final @Nullable CancellationException cancellation() {
        return cancellation;
    }

    public final @Nullable JobFailure failures() {
        return failure;
    }

    public final @Nullable Throwable failure() {
        JobFailure known = failure;
        return known == null ? null : known.tree.first;
    }

    /** The failure, or else the cancellation, or else null. */
    public final @Nullable Throwable cause() {
        Throwable failed = failure();
        return failed != null ? failed : cancellation;
    }

    final synchronized boolean isBodyDone() {
        return bodyDone;
    }

    /** Notes that this thread runs the body, and gives what {@link #endTurn} needs. */
    public final int beginTurn() {
        int mark = currentMark();
        thread = mark;
        return mark;
    }

    public final void endTurn(int mark) {
        if (thread == mark) {
            thread = 0;
        }
    }

    /** Whether the calling code is inside a turn of this job. */
    public final boolean runsHere() {
        return thread == currentMark();
    }

    final boolean isRunning() {
        return thread > 0;
    }

    private static int currentMark() {
        return (int) Threads.currentId() & Integer.MAX_VALUE;
    }

    /** Whether the body has started or been dispatched, and has not ended. */
    public final boolean needsTurn() {
        return !isNew() && !isBodyDone();
    }

    @Override
    public final CoroutineContext.Key<?> key() {
        return KEY;
    }

    @Override
    public @Nullable Continuation<?> caller() {
        return null;
    }

    @Override
    public boolean start() {
        return false;
    }

    @Override
    public boolean isActive() {
        return cancellation == null && !completed && !isNew();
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
    public final Registration invokeOnCompletion(Consumer<? super @Nullable Throwable> handler) {
        requireNonNull(handler, "handler");
        Headroom.require();
        return whenCompleted(() ->
                Trampoline.callBack(guarded(context, () -> ThreadState.outsideTurns(() -> handler.accept(cause())))));
    }

    /** Has an action of the runtime's own run once on completion, or now if that is past. */
    public final Registration whenCompleted(Runnable action) {
        Completion completion = new Completion(action);
        if (!listen(completion)) {
            completion.onJobCompleted();
        }
        return completion;
    }

    private final class Completion extends Listener implements TimerSafe {
        private final Runnable action;

        Completion(Runnable action) {
            this.action = action;
        }

        @Override
        protected void onJobCompleted() {
            Failures.guard(context, action);
        }

        @Override
        public void dispose() {
            unlisten(this);
        }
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
