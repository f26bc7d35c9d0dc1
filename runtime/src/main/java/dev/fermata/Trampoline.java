package dev.fermata;

import dev.fermata.linkage.Frames;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs tasks on the current thread, one after another rather than one inside another. */
final class Trampoline {
    private static final ThreadLocal<@Nullable Queue<Runnable>> QUEUE = new ThreadLocal<>();

    private Trampoline() {}

    /** Runs {@code task} now, or if this thread is in such a task, after that one. */
    static void run(Runnable task) {
        Queue<Runnable> queue = QUEUE.get();
        if (queue != null) {
            queue.add(task);
            return;
        }
        queue = new ArrayDeque<>();
        QUEUE.set(queue);
        Throwable first = null;
        for (Runnable next = task; next != null; next = queue.poll()) {
            try {
                next.run();
            } catch (Throwable thrown) {
                first = first == null ? thrown : first;
                Failures.attach(first, thrown);
            }
        }
        QUEUE.set(null);
        if (first != null) {
            throw Frames.rethrow(first);
        }
    }

    /**
     * For code that blocks this thread, and so must not leave its own tasks behind the one it is in. End with {@link
     * #restore}.
     */
    static @Nullable Queue<Runnable> setAside() {
        Queue<Runnable> queue = QUEUE.get();
        QUEUE.set(null);
        return queue;
    }

    static void restore(@Nullable Queue<Runnable> queue) {
        QUEUE.set(queue);
    }
}
