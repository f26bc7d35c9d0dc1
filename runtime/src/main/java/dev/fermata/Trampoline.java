package dev.fermata;

import dev.fermata.core.CoroutineContext;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs tasks on the current thread, one after another rather than one inside another. */
final class Trampoline {
    private static final ThreadLocal<@Nullable Queue<Runnable>> QUEUE = new ThreadLocal<>();

    private Trampoline() {}

    /**
     * Runs {@code task} now, or if this thread is in such a task, after that one. What it throws is reported in
     * {@code context}, since whoever happens to run the queue has no part in it.
     */
    static void run(CoroutineContext context, Runnable task) {
        Queue<Runnable> queue = QUEUE.get();
        if (queue != null) {
            queue.add(() -> Failures.guard(context, task));
            return;
        }
        QUEUE.set(new ArrayDeque<>());
        try {
            Failures.guard(context, task);
            runQueued();
        } finally {
            QUEUE.set(null);
        }
    }

    /** Runs the tasks that wait behind the one that this thread is in, for code that is about to block on them. */
    static void runQueued() {
        Queue<Runnable> queue = QUEUE.get();
        while (queue != null && !queue.isEmpty()) {
            queue.remove().run();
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
