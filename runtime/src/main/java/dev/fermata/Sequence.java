package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.debug.WrittenFrame;
import dev.fermata.internal.frames.Generation;
import dev.fermata.threads.Carrier;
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
     * Runs the generator in {@linkplain dev.fermata.core.AsWritten as-written mode}. Unless an entry point overrides
     * it, the frame runs.
     *
     * @param out takes the elements
     * @throws Throwable if the code that it runs or waits for does
     */
    protected void asWritten(Yielder<T> out) throws Throwable {
        throw new UnsupportedOperationException("This sequence has only its frame");
    }

    /**
     * Starts an iteration. Close it if it is left before its end.
     *
     * @return the iterator
     */
    @Override
    public final SequenceIterator<T> iterator() {
        Generation<T> generation = new Generation<>();
        Yielder<T> out = new Yielder<>(generation);
        return new SequenceIterator<>(
                generation, Carrier.AS_WRITTEN ? frameAsWritten(out, generation) : newFrame(out, generation));
    }

    private ContinuationImpl frameAsWritten(Yielder<T> out, Continuation<?> completion) {
        boolean isWritten = Stream.of(getClass().getDeclaredMethods())
                .anyMatch(method -> method.getName().equals("asWritten"));
        WrittenFrame.Code code = () -> {
            asWritten(out);
            return null;
        };
        return isWritten ? WrittenFrame.generator(code, completion) : newFrame(out, completion);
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
