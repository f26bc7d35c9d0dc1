package dev.fermata.internal.support;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import dev.fermata.threads.Carrier;
import org.jspecify.annotations.Nullable;

/** Runs tasks on the current thread, one after another rather than one inside another. */
public final class Trampoline {
    /** Callbacks that are nested deeper than this share a queue, so that a chain of them keeps the stack flat. */
    private static final int DEEPEST = 32;

    private static final ThreadLocal<@Nullable Trampoline> CURRENT = Carrier.local();

    private final @Nullable Trampoline outer;
    private final int depth;

    /** Null if this only hides the queue of {@link #outer}. */
    private final @Nullable Fifo<Runnable> queue;

    private Trampoline(@Nullable Trampoline outer, @Nullable Fifo<Runnable> queue) {
        this.outer = outer;
        this.depth = outer == null ? 0 : outer.depth + 1;
        this.queue = queue;
    }

    /**
     * Runs {@code task} now, or if this thread is in such a task, after that one. What it throws is reported in
     * {@code context}, since whoever happens to run the queue has no part in it.
     */
    public static void run(CoroutineContext context, Runnable task) {
        Trampoline current = CURRENT.get();
        if (current != null && current.queue != null) {
            current.queue.add(() -> Failures.guard(context, task));
            return;
        }
        Trampoline own = new Trampoline(current, new Fifo<>());
        CURRENT.set(own);
        try {
            Failures.guard(context, task);
            own.drain();
        } finally {
            CURRENT.set(current);
        }
    }

    /** Runs a user's callback, which may wait for a coroutine that it starts or resumes, and reports what it throws. */
    public static void callBack(CoroutineContext context, Runnable callback) {
        Trampoline current = CURRENT.get();
        if (current == null || current.depth >= DEEPEST) {
            Failures.guard(context, callback);
            return;
        }
        CURRENT.set(new Trampoline(current, null));
        try {
            Failures.guard(context, callback);
        } finally {
            CURRENT.set(current);
        }
    }

    /** Runs the tasks that wait behind the one that this thread is in, for code that is about to block on them. */
    public static void runQueued() {
        for (Trampoline level = CURRENT.get(); level != null; level = level.outer) {
            level.drain();
            requireNonNull(CURRENT.get()).drain();
        }
    }

    /** For code that blocks this thread, and meanwhile runs tasks of its own. End with {@link #restore}. */
    public static @Nullable Trampoline setAside() {
        runQueued();
        Trampoline current = CURRENT.get();
        CURRENT.set(null);
        return current;
    }

    public static void restore(@Nullable Trampoline before) {
        CURRENT.set(before);
    }

    private void drain() {
        while (queue != null && !queue.isEmpty()) {
            requireNonNull(queue.poll()).run();
        }
    }
}
