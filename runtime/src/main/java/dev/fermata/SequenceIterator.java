package dev.fermata;

import dev.fermata.core.ContinuationImpl;
import dev.fermata.internal.frames.Generation;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One iteration of a {@link Sequence}. What the generator throws, even a checked exception, comes out of it unwrapped
 * and ends it.
 */
public final class SequenceIterator<T extends @Nullable Object> implements Iterator<T>, AutoCloseable {
    // Both are final, and the generation never points back at the outermost frame. HotSpot can then keep all of them,
    // and the elements' boxes, in registers.
    private final Generation<T> generation;
    private final ContinuationImpl outermost;

    SequenceIterator(Generation<T> generation, ContinuationImpl outermost) {
        this.generation = generation;
        this.outermost = outermost;
    }

    @Override
    public boolean hasNext() {
        return generation.advance(outermost);
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The generator has ended");
        }
        return generation.take();
    }

    /** Ends the iteration, running the generator's pending {@code finally} blocks, innermost first. */
    @Override
    public void close() {
        generation.close(outermost);
    }
}
