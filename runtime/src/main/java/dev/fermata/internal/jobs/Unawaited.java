package dev.fermata.internal.jobs;

import dev.fermata.FailureHandler;
import dev.fermata.Job;
import dev.fermata.Registration;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Failures;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The failures of a supervisor's children that might yet be awaited. Those that are not are reported when it ends.
 *
 * <p>A scope that lives long must not keep them all. So past a limit it holds the children weakly, and reports the
 * failure of each that has been collected, since nobody can await that any more.
 */
public final class Unawaited {
    private static final int MOST_HELD = 1024;

    // Guarded by this.
    private final Set<Entry> entries = new LinkedHashSet<>();
    private final ReferenceQueue<JobNode> collected = new ReferenceQueue<>();

    private final class Entry extends WeakReference<JobNode> implements Registration {
        private final Throwable failure;

        /** It holds the child, unless its job is taken out. */
        private final CoroutineContext context;

        Entry(JobNode child, Throwable failure, boolean isHeld) {
            super(child, collected);
            this.failure = failure;
            this.context = isHeld ? child.context() : child.context().minusKey(Job.KEY);
        }

        @Override
        public void dispose() {
            remove(this);
        }

        void report() {
            if (remove(this)) {
                Failures.report(context, failure);
            }
        }
    }

    /** A handler that wants to hear of these before their supervisor ends, as that of a test does. */
    public interface Watcher extends FailureHandler {
        void watch(Unawaited failures);
    }

    /** Dispose of the result when the child is awaited. */
    public Registration add(JobNode child, Throwable failure) {
        if (child.context().get(FailureHandler.KEY) instanceof Watcher watcher) {
            watcher.watch(this);
        }
        while (collected.poll() instanceof Entry lost) {
            lost.report();
        }
        synchronized (this) {
            Entry entry = new Entry(child, failure, entries.size() < MOST_HELD);
            entries.add(entry);
            return entry;
        }
    }

    public void reportAll() {
        List<Entry> all;
        synchronized (this) {
            all = List.copyOf(entries);
        }
        all.forEach(Entry::report);
    }

    private synchronized boolean remove(Entry entry) {
        return entries.remove(entry);
    }
}
