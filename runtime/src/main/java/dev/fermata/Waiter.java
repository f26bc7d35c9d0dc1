package dev.fermata;

import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import org.jspecify.annotations.Nullable;

/**
 * A coroutine's place in one queue. In a {@code select} several share a suspension, and the first to claim it wins.
 * Two are equal only if they are one object.
 */
final class Waiter {
    private static final int ALONE = -1;

    /** Taken before the locks of two suspensions, so that no order between those is needed. */
    private static final Object PAIRING = new Object();

    /** The outcome of a {@code select}. */
    record Selected(int clause, Result<?> result) {}

    private final Suspension<?> suspension;
    private final int clause;

    Waiter(Suspension<?> suspension, int clause) {
        this.suspension = suspension;
        this.clause = clause;
    }

    static Waiter alone(Suspension<?> suspension) {
        return new Waiter(suspension, ALONE);
    }

    boolean isAlone() {
        return clause == ALONE;
    }

    boolean isActive() {
        return suspension.isActive();
    }

    boolean sharesSuspensionWith(Waiter other) {
        return suspension == other.suspension;
    }

    CoroutineContext context() {
        return suspension.context();
    }

    /** Decides the outcome, unless that is done. The winner must call {@link #wake}, outside any lock. */
    boolean claim(Result<?> result, @Nullable Runnable ifDropped) {
        return suspension.claim(isAlone() ? result : Result.success(new Selected(clause, result)), ifDropped);
    }

    void wake() {
        suspension.wake();
    }

    /** Tells a sender that its element was taken. A {@code select} must hear so, or it would think the element its own. */
    boolean claimSent() {
        return claim(Result.success(null), isAlone() ? null : DispatchedContinuation.NEVER_DROP);
    }

    /** Claims both or neither. */
    static boolean claimBoth(Waiter sender, Waiter receiver, Object element, @Nullable Runnable ifDropped) {
        synchronized (PAIRING) {
            synchronized (sender.suspension) {
                synchronized (receiver.suspension) {
                    return sender.isActive()
                            && receiver.claim(Result.success(element), ifDropped)
                            && sender.claimSent();
                }
            }
        }
    }
}
