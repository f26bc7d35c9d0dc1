package dev.fermata;

import dev.fermata.core.Continuation;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The elements of a generator. Nothing runs until one is asked for, and each iteration runs the generator afresh. */
public abstract class Sequence<T extends @Nullable Object> implements Iterable<T> {
    /** For entry points. */
    protected Sequence() {}

    /** Calls the generator's twin. */
    protected abstract @Nullable Object generate(Yielder<T> out, Continuation<? super @Nullable Void> completion)
            throws Throwable;

    /** Starts an iteration. Close it if it is left before its end. */
    @Override
    public final Cursor<T> iterator() {
        return new Generation<>(this);
    }

    /** The elements as a sequential stream. Closing the stream closes its iteration. */
    public final Stream<T> stream() {
        Cursor<T> cursor = iterator();
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(cursor, Spliterator.ORDERED), false)
                .onClose(cursor::close);
    }

    /** One iteration. What the generator throws, even a checked exception, comes out of it unwrapped and ends it. */
    public sealed interface Cursor<T extends @Nullable Object> extends Iterator<T>, AutoCloseable permits Generation {
        /** Ends the iteration, running the generator's pending {@code finally} blocks, innermost first. */
        @Override
        void close();
    }
}
