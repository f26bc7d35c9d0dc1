package dev.fermata.internal.waits;

import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.support.RingNode;
import org.jspecify.annotations.Nullable;

/** A coroutine's place in one queue. In a {@code select} several share a suspension, and the first to claim it wins. */
public class Waiter extends RingNode<Waiter> {
    public static final int ALONE = -1;

    /** The outcome of a {@code select}. */
    public record Selected(int clause, Result<?> result) {}

    public final Suspension suspension;
    public final int clause;

    public Waiter(Suspension suspension, int clause) {
        this.suspension = suspension;
        this.clause = clause;
    }

    public static Waiter alone(Suspension suspension) {
        return new Waiter(suspension, ALONE);
    }

    public final boolean isAlone() {
        return clause == ALONE;
    }

    /** What its suspension is to be claimed with, to give it {@code value}. */
    public final Object outcome(@Nullable Object value, @Nullable Runnable ifDropped) {
        return Outcome.value(isAlone() ? value : new Selected(clause, Result.success(value)), ifDropped);
    }

    /** Decides the outcome, unless that is done. The winner must wake the suspension, outside any lock. */
    public final boolean claim(Result<?> result, @Nullable Runnable ifDropped) {
        return suspension.claim(
                isAlone() ? Outcome.of(result, ifDropped) : Outcome.value(new Selected(clause, result), ifDropped));
    }
}
