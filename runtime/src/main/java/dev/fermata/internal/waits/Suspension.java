package dev.fermata.internal.waits;

import dev.fermata.Registration;
import dev.fermata.carried.CarriedValues;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.dispatch.Turn;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.Wait;
import dev.fermata.internal.jobs.WorkElsewhere;
import dev.fermata.internal.support.Cancellation;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.support.TimerSafe;
import dev.fermata.threads.Lane;
import dev.fermata.threads.Threads;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One cancellable suspension. Deciding the outcome is apart from waking the coroutine, so that a channel can do the
 * first under its lock and the second outside it.
 *
 * <pre>
 * bit        set by                               meaning
 * RESERVED   claimBoth, which also clears it      other claims wait for the pairing lock
 * DECIDED    claim or cancel, whichever is first  the winner writes the outcome, and calls wake
 * AWAKE      wake, unless it finds SUSPENDED      the outcome may be read
 * SUSPENDED  suspend                              the caller has done with it
 * OFFERED    isFirstOffer                         a user's code has resumed it, whoever won
 * </pre>
 *
 * Of {@code wake} and {@code suspend}, the later one leaves the job and lets the coroutine go on.
 */
public class Suspension extends Wait {
    private static final int RESERVED = 1;
    private static final int DECIDED = 2;
    private static final int AWAKE = 4;
    private static final int SUSPENDED = 8;
    private static final int OFFERED = 16;

    /** An updater, because the first use of a {@code VarHandle} costs milliseconds. */
    private static final AtomicIntegerFieldUpdater<Suspension> STATE =
            AtomicIntegerFieldUpdater.newUpdater(Suspension.class, "state");

    /** Held while two suspensions are claimed as one, and never while another lock is taken. */
    private static final Object PAIRING = new Object();

    /** It gains the carried values just before it suspends. */
    private Continuation<?> caller;

    private volatile int state;

    /** A value or an {@link Outcome}. */
    private @Nullable Object outcome;

    /**
     * Takes the wait back. It is wrapped in a {@link Watcher} if another suspension has the job's slot, which happens
     * when coroutines without a job of their own share one.
     */
    private @Nullable Registration undo;

    /**
     * A suspension of {@code caller}, which should have checked for cancellation first. End it with {@link #suspend}.
     */
    public Suspension(Continuation<?> caller) {
        this.caller = caller;
    }

    /** What the caller throws when {@code cause} ends the wait. */
    public Throwable toThrow(CancellationException cause) {
        return Cancellation.copyOf(cause, JobNode.of(context()));
    }

    /** Whether {@link #onCancelled} runs no user code. */
    boolean mayCancelOnTimer() {
        return undo == null || (undo instanceof TimerSafe safe && safe.isTimerSafe());
    }

    @Override
    protected boolean isForCoroutines() {
        return true;
    }

    /** Called if cancellation wins, before the coroutine goes on. */
    public void onCancelled(CancellationException cause) {
        if (undo != null) {
            undo.dispose();
        }
    }

    /**
     * Gives or throws the outcome if it is there, and else suspends. If cancellation wins, {@code wait} is taken back.
     */
    public final @Nullable Object suspend(@Nullable Registration wait) {
        undo = wait;
        watchJob();
        return getOrThrow();
    }

    /** From now on, cancelling the job cancels this. */
    final void watchJob() {
        JobNode job = JobNode.of(context());
        if (job == null) {
            return;
        }
        if (!job.takeSlot(this)) {
            Watcher watcher = new Watcher(this, undo);
            undo = watcher;
            job.listen(watcher);
        }
        CancellationException cause = job.cancellation();
        if (cause != null) {
            cancel(cause);
        }
    }

    final void leaveJob() {
        JobNode job = JobNode.of(context());
        if (job == null) {
            return;
        }
        if (undo instanceof Watcher watcher) {
            job.unlisten(watcher);
        } else {
            job.freeSlot();
        }
    }

    /** The second half of {@link #suspend}. */
    public final @Nullable Object getOrThrow() {
        if (CarriedValues.areInUse() && (state & AWAKE) == 0) {
            caller = CarryingFrame.carrying(caller);
        }
        if ((STATE.getAndAdd(this, SUSPENDED) & AWAKE) == 0) {
            return Intrinsics.COROUTINE_SUSPENDED;
        }
        leaveJob();
        return outcome instanceof Outcome wrapped ? wrapped.open() : outcome;
    }

    /** Decides the outcome, a value or an {@link Outcome}, unless that is done. The winner must call {@link #wake}. */
    public final boolean claim(@Nullable Object decided) {
        if (!mark(DECIDED)) {
            return false;
        }
        outcome = decided;
        return true;
    }

    /** Tells whether it is called for the first time. */
    final boolean isFirstOffer() {
        return (STATE.getAndUpdate(this, bits -> bits | OFFERED) & OFFERED) == 0;
    }

    /** Claims both or neither. */
    public static boolean claimBoth(
            Suspension one, @Nullable Object forOne, Suspension other, @Nullable Object forOther) {
        synchronized (PAIRING) {
            if (!one.mark(RESERVED)) {
                return false;
            }
            boolean claimed = other.claim(forOther);
            if (claimed) {
                one.outcome = forOne;
            }
            STATE.getAndAdd(one, (claimed ? DECIDED : 0) - RESERVED);
            return claimed;
        }
    }

    private boolean mark(int bit) {
        for (int seen = state; (seen & DECIDED) == 0; seen = state) {
            if ((seen & RESERVED) != 0) {
                synchronized (PAIRING) {
                    return mark(bit);
                }
            }
            if (STATE.compareAndSet(this, seen, seen | bit)) {
                return true;
            }
        }
        return false;
    }

    public final void wake() {
        if ((state & SUSPENDED) == 0 && (STATE.getAndAdd(this, AWAKE) & SUSPENDED) == 0) {
            return;
        }
        // A virtual clock must see either this wait or its turn, or it would skip to a time limit.
        boolean leavesLast = isForOutside() && WorkElsewhere.isOnAClock(caller);
        if (!leavesLast) {
            leaveJob();
        }
        // A user's interceptor may throw, and others may be waiting to be woken.
        try {
            Turn.resume(caller, outcome);
        } catch (Throwable thrown) {
            Failures.report(context(), thrown);
        }
        if (leavesLast) {
            leaveJob();
        }
    }

    /** Claims and wakes, and tells whether this call won. */
    public final boolean complete(@Nullable Object decided) {
        boolean won = claim(decided);
        if (won) {
            wake();
        }
        return won;
    }

    @Override
    public final boolean cancel(CancellationException cause) {
        if (!isActive() || !claim(Outcome.failure(toThrow(cause)))) {
            return false;
        }
        if (Threads.isTimer() && !mayCancelOnTimer()) {
            Lane.submit(cause, () -> finishCancelling(cause));
        } else {
            finishCancelling(cause);
        }
        return true;
    }

    private void finishCancelling(CancellationException cause) {
        try {
            onCancelled(cause);
        } catch (Throwable thrown) {
            Failures.report(context(), thrown);
        }
        wake();
    }

    @Override
    public final boolean isActive() {
        return (state & DECIDED) == 0;
    }

    public final CoroutineContext context() {
        return JobContext.of(caller);
    }

    @Override
    protected final @Nullable CoroutineStackFrame frame() {
        return caller instanceof CoroutineStackFrame frame ? frame : null;
    }
}
