package dev.fermata.internal.jobs;

import dev.fermata.CoroutineName;
import dev.fermata.core.CoroutineStackFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Prints a tree of jobs. It shows where coroutines wait, and never the values of their locals. */
final class JobDump {
    private static final int MOST_FRAMES = 32;
    private static final int DEEPEST_INDENT = 40;

    private record Entry(JobNode job, int depth) {}

    private JobDump() {}

    public static String of(JobNode root) {
        StringBuilder out = new StringBuilder();
        Deque<Entry> pending = new ArrayDeque<>(List.of(new Entry(root, 0)));
        for (Entry entry = pending.poll(); entry != null; entry = pending.poll()) {
            String indent = "  ".repeat(Math.min(entry.depth(), DEEPEST_INDENT));
            out.append(indent).append(describe(entry.job())).append('\n');
            List<Listener> listeners = JobTree.under(entry.job());
            for (Listener listener : listeners) {
                CoroutineStackFrame frame = listener instanceof CoroutineStackFrame scope
                        ? scope.callerFrame()
                        : listener instanceof Wait.Watcher watcher ? watcher.wait.frame() : null;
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
        return job.isNew() ? "new" : job.isBodyDone() ? "waiting for children" : "active";
    }
}
