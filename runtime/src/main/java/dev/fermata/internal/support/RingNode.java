package dev.fermata.internal.support;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A member of at most one ring, which it joins and leaves in constant time. The ring's owner guards the links. */
public abstract class RingNode<N extends RingNode<N>> {
    /** Both are null unless this is in a ring, but that {@code previous} may be a {@link #proxy}. */
    private @Nullable RingNode<N> previous;

    private @Nullable RingNode<N> next;

    public final boolean isLinked() {
        return next != null;
    }

    /** The member of a ring that stands for this node, which is in none itself. */
    public final @Nullable N proxy() {
        return next != null || previous == null ? null : previous.self();
    }

    public final void setProxy(@Nullable N proxy) {
        previous = proxy;
    }

    public static <N extends RingNode<N>> @Nullable N last(@Nullable RingNode<N> first) {
        return first == null ? null : requireNonNull(first.previous).self();
    }

    /** Adds this at the end of the ring that begins at {@code first}, and gives the ring's beginning. */
    public final N addTo(@Nullable N first) {
        RingNode<N> head = first == null ? this : first;
        RingNode<N> last = first == null ? this : requireNonNull(head.previous);
        previous = last;
        next = head;
        last.next = this;
        head.previous = this;
        return head.self();
    }

    /** Takes this out of the ring that begins at {@code first}, if it is in it, and gives the ring's beginning. */
    public final @Nullable N removeFrom(@Nullable N first) {
        RingNode<N> before = previous;
        RingNode<N> after = next;
        if (before == null || after == null) {
            return first;
        }
        previous = null;
        next = null;
        if (after == this) {
            return null;
        }
        before.next = after;
        after.previous = before;
        return first == this ? after.self() : first;
    }

    /** The member after this one in the ring that begins at {@code first}, or null at its end. */
    public final @Nullable N after(@Nullable N first) {
        return next == null || next == first ? null : next.self();
    }

    public static <N extends RingNode<N>> List<N> list(@Nullable N first) {
        List<N> all = new ArrayList<>(2); // Most rings are short.
        for (N each = first; each != null; each = each.after(first)) {
            all.add(each);
        }
        return all;
    }

    @SuppressWarnings("unchecked")
    private N self() {
        return (N) this;
    }
}
