package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.internal.frames.Generation;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The elements of a generator. Its body does not run until one is asked for, and runs afresh for each iteration. */
public abstract class Sequence<T extends @Nullable Object> implements Iterable<T> {
    /** For entry points. */
    protected Sequence() {}

    /**
     * The generator's outermost frame, not yet started.
     *
     * @param out takes the elements
     * @param completion hears of the end
     * @return the frame
     */
    protected abstract ContinuationImpl newFrame(Yielder<T> out, Continuation<?> completion);

    /**
     * Starts an iteration. Close it if it is left before its end.
     *
     * @return the iterator
     */
    @Override
    public final SequenceIterator<T> iterator() {
        Generation<T> generation = new Generation<>();
        Yielder<T> out = new Yielder<>(generation);
        return new SequenceIterator<>(generation, newFrame(out, generation));
    }

    /**
     * The elements as a sequential stream. Closing the stream closes its iteration.
     *
     * @return the stream
     */
    public final Stream<T> stream() {
        SequenceIterator<T> iterator = iterator();
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator, Spliterator.ORDERED), false)
                .onClose(iterator::close);
    }
}
