package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.threads.Carrier;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Whether a user's executor or dispatcher has been seen to have more than one thread. It keeps neither alive. */
final class Sighting extends WeakReference<Object> {
    private static final Map<Object, Sighting> ALL = Collections.synchronizedMap(new WeakHashMap<>());

    /** Spares most turns the lock of {@link #ALL}. */
    private static final @Nullable Sighting[] RECENT = new Sighting[64];

    /** An update that is lost in a race is made again by a later task. */
    private volatile WeakReference<@Nullable Thread> thread = new WeakReference<>(null);

    private volatile boolean hasSeveral;

    private Sighting(Object owner) {
        super(owner);
    }

    static Sighting of(CoroutineDispatcher dispatcher) {
        Object owner = dispatcher instanceof ExecutorDispatcher adapter ? adapter.executor : dispatcher;
        int index = System.identityHashCode(owner) & (RECENT.length - 1);
        Sighting sighting = RECENT[index];
        if (sighting == null || !sighting.refersTo(owner)) {
            sighting = ALL.computeIfAbsent(owner, Sighting::new);
            RECENT[index] = sighting;
        }
        return sighting;
    }

    void noteThisThread() {
        Thread seen = hasSeveral ? Carrier.thread() : thread.get();
        if (seen == null || (seen != Carrier.thread() && !seen.isAlive())) {
            thread = new WeakReference<>(Carrier.thread());
        } else if (seen != Carrier.thread()) {
            hasSeveral = true;
        }
    }

    boolean isOnlyOfThisThread() {
        return !hasSeveral && thread.refersTo(Carrier.thread());
    }
}
