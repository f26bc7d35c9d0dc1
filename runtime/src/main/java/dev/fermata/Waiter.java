package dev.fermata;

import dev.fermata.core.Result;
import org.jspecify.annotations.Nullable;

/** A coroutine's place in one queue. In a {@code select} several share a suspension, and the first to claim it wins. */
class Waiter extends Link<Waiter> {
    static final int ALONE = -1;

    /** The outcome of a {@code select}. */
    record Selected(int clause, Result<?> result) {}

    final Suspension suspension;
    final int clause;

    Waiter(Suspension suspension, int clause) {
        this.suspension = suspension;
        this.clause = clause;
    }

    static Waiter alone(Suspension suspension) {
        return new Waiter(suspension, ALONE);
    }

    final boolean isAlone() {
        return clause == ALONE;
    }

    /** What its suspension is to be claimed with, to give it {@code value}. */
    final @Nullable Object outcome(@Nullable Object value, @Nullable Runnable ifDropped) {
        return Outcome.of(isAlone() ? value : new Selected(clause, Result.success(value)), ifDropped);
    }

    /** Decides the outcome, unless that is done. The winner must wake the suspension, outside any lock. */
    final boolean claim(Result<?> result, @Nullable Runnable ifDropped) {
        return suspension.claim(
                isAlone() ? Outcome.of(result, ifDropped) : Outcome.of(new Selected(clause, result), ifDropped));
    }
}
