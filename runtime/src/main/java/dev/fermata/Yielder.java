package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.frames.Generation;
import org.jspecify.annotations.Nullable;

/** Takes the elements of a generator. It is valid only inside the generator to which it was given. */
public final class Yielder<T extends @Nullable Object> {
    private final Generation<T> generation;

    Yielder(Generation<T> generation) {
        this.generation = generation;
    }

    /**
     * Hands {@code element} to the consumer, and suspends until the next one is asked for. If the consumer closes the
     * iteration instead, this throws an {@link Error} that unwinds the generator; do not swallow it.
     *
     * @param element the element, which may be null
     */
    @Suspend
    public void emit(T element) {
        AsWritten.<@Nullable Void>callTwin(c -> emit(element, c));
    }

    /** The twin of {@link #emit(Object)}. */
    public Object emit(T element, Continuation<? super @Nullable Void> completion) {
        return generation.emit(element, completion);
    }
}
