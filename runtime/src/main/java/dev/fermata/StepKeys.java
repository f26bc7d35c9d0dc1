package dev.fermata;

import static java.util.Objects.requireNonNull;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Gives each step of a durable process a key that is the same on every attempt. A step hands it to whatever it changes, so
 * that a second attempt has no second effect:
 *
 * <pre>{@code
 * HttpRequest request = HttpRequest.newBuilder(shop.resolve(path))
 *         .header("Idempotency-Key", StepKeys.current())
 * }</pre>
 *
 * The other methods are for the {@code perform} of such a process, and for an engine that runs it.
 */
public final class StepKeys {
    private static final CoroutineLocal<@Nullable String> CURRENT = new CoroutineLocal<>();

    private final String run;
    private final @Nullable String outer = CURRENT.get();

    /** The keys of a new run. */
    public StepKeys() {
        this(UUID.randomUUID().toString());
    }

    /**
     * The keys of a run that has begun.
     *
     * @param run what tells it from all others
     */
    public StepKeys(String run) {
        this.run = requireNonNull(run, "run");
    }

    /**
     * The key of the step or undo that is running, also for the plain methods that it calls and the coroutines that it starts.
     * No other step or run has it. An undo has that of its step, with {@code -undo} at the end.
     *
     * @return the key
     * @throws IllegalStateException outside a step of a type with {@code @Steps(durable = true)}
     */
    public static String current() {
        String key = CURRENT.get();
        if (key == null) {
            throw new IllegalStateException(
                    "Only a step has a key, while it runs in a process with @Steps(durable = true)."
                            + " Add that, and call the step through the process's run or perform.");
        }
        return key;
    }

    /**
     * Gives the calling coroutine the key of a step.
     *
     * @param step the step's place in the process, from 1
     */
    public void begin(int step) {
        CURRENT.set(run + "-" + step);
    }

    /**
     * Gives the calling coroutine the key of an undo.
     *
     * @param step the place of the step that it undoes
     */
    public void beginUndo(int step) {
        CURRENT.set(run + "-" + step + "-undo");
    }

    /** Gives the calling coroutine the key that it had when this was made, if any. */
    @SuppressWarnings("NullAway") // It does not see that the variable takes null.
    public void end() {
        CURRENT.set(outer);
    }
}
