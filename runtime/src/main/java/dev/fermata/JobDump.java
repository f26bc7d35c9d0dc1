package dev.fermata;

import dev.fermata.core.CoroutineStackFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a tree of jobs. It shows where coroutines wait, and never the values of their locals. */
final class JobDump {
    private static final int MOST_FRAMES = 32;
    private static final int DEEPEST_INDENT = 40;

    private record Entry(JobNode job, int depth) {}

    /** Stands for a job that is no child, among the listeners of the job under which it is shown. */
    private static final class Guest extends Listener {
        final JobNode job;

        Guest(JobNode job) {
            this.job = job;
        }
    }

    private JobDump() {}

    static @Nullable Registration showUnder(@Nullable JobNode host, JobNode job) {
        Guest guest = new Guest(job);
        return host != null && host.listen(guest) ? () -> host.unlisten(guest) : null;
    }

    static String of(JobNode root) {
        StringBuilder out = new StringBuilder();
        Deque<Entry> pending = new ArrayDeque<>(List.of(new Entry(root, 0)));
        for (Entry entry = pending.poll(); entry != null; entry = pending.poll()) {
            String indent = "  ".repeat(Math.min(entry.depth(), DEEPEST_INDENT));
            out.append(indent).append(describe(entry.job())).append('\n');
            List<Listener> listeners = entry.job().listeners().stream()
                    .map(listener -> listener instanceof Guest guest ? guest.job : listener)
                    .toList();
            for (Listener listener : listeners) {
                CoroutineStackFrame frame = listener instanceof ScopeJob scope
                        ? scope.callerFrame()
                        : listener instanceof Suspension.Watcher waiting ? waiting.suspension.frame() : null;
                for (int shown = 0;
                        frame != null && !(frame instanceof JobNode) && shown < MOST_FRAMES;
                        frame = frame.callerFrame(), shown++) {
                    if (frame.stackTraceElement() != null) {
                        out.append(indent)
                                .append("    at ")
                                .append(frame.stackTraceElement())
                                .append('\n');
                    }
                }
            }
            for (int i = listeners.size() - 1; i >= 0; i--) {
                if (listeners.get(i) instanceof JobNode child) {
                    pending.push(new Entry(child, entry.depth() + 1));
                }
            }
        }
        return out.toString();
    }

    static String describe(JobNode job) {
        CoroutineName name = job.context().get(CoroutineName.KEY);
        return job.kind() + (name == null ? "" : " \"" + name.name() + "\"") + ": " + state(job);
    }

    private static String state(JobNode job) {
        if (job.isCompleted()) {
            return job.failure() != null ? "failed" : job.isCancelled() ? "cancelled" : "completed";
        }
        if (job.isCancelled()) {
            return "cancelling";
        }
        return job instanceof Task<?, ?> task && task.isNew()
                ? "new"
                : job.isBodyDone() ? "waiting for children" : "active";
    }
}
