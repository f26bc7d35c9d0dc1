package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.coroutines.Undoing;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.frames.Body;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to take back if a process does not finish. The {@code perform} of a type with {@code @Undo} methods uses one, and
 * so can a method of your own:
 *
 * <pre>{@code
 * UndoLog undo = new UndoLog();
 * try {
 *     Reservation stock = reserve(cart);
 *     undo.add(1, () -> release(stock));
 *     return ship(stock);
 * } catch (Throwable failure) {
 *     undo.run(failure);
 *     throw failure;
 * }
 * }</pre>
 */
public final class UndoLog {
    private record Entry(int step, Body undo) {}

    /** Guarded by itself. */
    private final List<Entry> entries = new ArrayList<>();

    /** An empty log. */
    public UndoLog() {}

    /**
     * Notes how to undo a step that has finished. Any thread may call it.
     *
     * @param undo what takes the step back
     * @param step the step's place in the process, which fixes the order among steps that ran side by side
     */
    public void add(int step, SuspendRunnable<?> undo) {
        Entry entry = new Entry(step, Bodies.of(undo));
        synchronized (entries) {
            entries.add(entry);
        }
    }

    /**
     * Runs each undo and forgets it: the highest step first, and of equal steps the one added last. Cancellation has no
     * effect on them, and one that fails stops no other. Its failure is added to {@code failure} as suppressed; or it
     * goes to the {@link FailureHandler}, if {@code failure} is the caller's cancellation or takes no suppressed ones.
     *
     * @param failure the failure
     */
    @Suspend
    public void run(Throwable failure) {
        AsWritten.<@Nullable Void>callTwin(c -> run(failure, c));
    }

    /** The twin of {@link #run(Throwable)}. */
    public @Nullable Object run(Throwable failure, Continuation<? super @Nullable Void> completion) {
        requireNonNull(failure, "failure");
        List<Body> undos;
        synchronized (entries) {
            undos = entries.stream()
                    .sorted(Comparator.comparingInt(Entry::step))
                    .map(Entry::undo)
                    .toList();
            entries.clear();
        }
        return new Undoing(undos, failure, completion).start();
    }
}
