package dev.fermata;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Something that a job tells of its cancellation or completion. Its links belong to that job's lock. */
abstract class Listener {
    /** Both are null unless this is in a ring. */
    private @Nullable Listener previous;

    private @Nullable Listener next;

    void onJobCancelled(CancellationException cause) {}

    void beforeJobCompletes() {}

    void onJobCompleted() {}

    final boolean isLinked() {
        return next != null;
    }

    /** Adds this at the end of the ring that begins at {@code first}, and gives the ring's beginning. */
    final Listener addTo(@Nullable Listener first) {
        Listener last = first == null ? this : requireNonNull(first.previous);
        Listener head = first == null ? this : first;
        previous = last;
        next = head;
        last.next = this;
        head.previous = this;
        return head;
    }

    /** Takes this out of the ring that begins at {@code first}, if it is in it, and gives the ring's beginning. */
    final @Nullable Listener removeFrom(@Nullable Listener first) {
        Listener before = previous;
        Listener after = next;
        if (before == null || after == null) {
            return first;
        }
        before.next = after;
        after.previous = before;
        previous = null;
        next = null;
        return after == this ? null : first == this ? after : first;
    }

    static List<Listener> list(@Nullable Listener first) {
        if (first == null) {
            return List.of();
        }
        List<Listener> all = new ArrayList<>();
        Listener each = first;
        do {
            all.add(each);
            each = requireNonNull(each.next);
        } while (each != first);
        return all;
    }
}
