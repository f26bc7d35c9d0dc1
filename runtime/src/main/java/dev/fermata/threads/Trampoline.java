package dev.fermata.threads;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Runs tasks on the current thread, one after another rather than one inside another. No task may throw. */
public final class Trampoline {
    private final @Nullable Trampoline outer;

    /** False if this only hides the queue of {@link #outer}. */
    private final boolean takesTasks;

    /** Made when the first task has to wait. */
    private @Nullable Fifo<Runnable> queue;

    private Trampoline(@Nullable Trampoline outer, boolean takesTasks) {
        this.outer = outer;
        this.takesTasks = takesTasks;
    }

    /** Runs {@code task} now, or if this thread is in such a task, after that one. */
    public static void run(Runnable task) {
        Carrier carrier = Carrier.current();
        Trampoline current = carrier.trampoline;
        if (current != null && current.takesTasks) {
            if (current.queue == null) {
                current.queue = new Fifo<>();
            }
            current.queue.add(task);
            return;
        }
        Trampoline own = new Trampoline(current, true);
        carrier.trampoline = own;
        try {
            task.run();
            own.drain();
        } finally {
            carrier.trampoline = current;
        }
    }

    /**
     * Runs a user's callback, which may wait for a coroutine that it starts or resumes, and so gets a queue of its own.
     * Callbacks that are nested deeply share one, so that a chain of them keeps the stack flat.
     */
    public static void callBack(Runnable callback) {
        Carrier carrier = Carrier.current();
        Trampoline current = carrier.trampoline;
        if (current == null || !carrier.descendForTurn()) {
            callback.run();
            return;
        }
        try {
            carrier.trampoline = new Trampoline(current, false);
            callback.run();
        } finally {
            carrier.trampoline = current;
            carrier.ascend();
        }
    }

    /** Runs the tasks that wait behind the one that this thread is in, for code that is about to block on them. */
    public static void runQueued() {
        Trampoline current = Carrier.current().trampoline;
        for (Trampoline level = current; current != null && level != null; level = level.outer) {
            level.drain();
            current.drain();
        }
    }

    /** For code that blocks this thread, and meanwhile runs tasks of its own. End with {@link #restore}. */
    public static @Nullable Trampoline setAside() {
        runQueued();
        Trampoline current = Carrier.current().trampoline;
        restore(null);
        return current;
    }

    public static void restore(@Nullable Trampoline before) {
        Carrier.current().trampoline = before;
    }

    private void drain() {
        while (queue != null && !queue.isEmpty()) {
            requireNonNull(queue.poll()).run();
        }
    }
}
