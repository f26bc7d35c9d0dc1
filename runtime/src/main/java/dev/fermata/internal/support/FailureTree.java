package dev.fermata.internal.support;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A first failure with the later ones attached, such that a walk over causes and suppressed exceptions ends. */
public final class FailureTree {
    public final Throwable first;

    /** Null until a second failure comes. Guarded by the owner's lock. */
    private @Nullable Set<Throwable> members;

    public FailureTree(Throwable first) {
        this.first = first;
    }

    public void add(Throwable later) {
        Set<Throwable> reached = prune(later);
        if (later == first) {
            return;
        }
        if (members == null) {
            members = prune(first);
        }
        if (members.add(later)) {
            first.addSuppressed(reached.contains(first) ? new StandIn(later, identitySet(first)) : later);
        }
    }

    /**
     * Gives all that {@code root} reaches. Each cancellation among it loses its cause, which leads back to the failure
     * that brought the cancellation about.
     */
    private static Set<Throwable> prune(Throwable root) {
        Set<Throwable> reached = identitySet(root);
        Deque<Throwable> pending = new ArrayDeque<>(reached);
        for (Throwable each = pending.poll(); each != null; each = pending.poll()) {
            if (each instanceof Cancellation cancellation) {
                cancellation.forgetCause();
            }
            Throwable cause = each.getCause();
            if (cause != null && reached.add(cause)) {
                pending.add(cause);
            }
            for (Throwable suppressed : each.getSuppressed()) {
                if (reached.add(suppressed)) {
                    pending.add(suppressed);
                }
            }
        }
        return reached;
    }

    private static Set<Throwable> identitySet(Throwable member) {
        Set<Throwable> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.add(member);
        return set;
    }

    /** The text and the stack trace of a later failure that wraps the first, and so cannot be attached to it. */
    private static final class StandIn extends RuntimeException {
        private static final long serialVersionUID = 1;

        StandIn(Throwable original, Set<Throwable> shown) {
            super(original.toString());
            setStackTrace(original.getStackTrace());
            shown.add(original);
            Throwable cause = original.getCause();
            if (cause != null && !shown.contains(cause)) {
                initCause(new StandIn(cause, shown));
            }
            for (Throwable suppressed : original.getSuppressed()) {
                if (!shown.contains(suppressed)) {
                    addSuppressed(new StandIn(suppressed, shown));
                }
            }
        }
    }
}
