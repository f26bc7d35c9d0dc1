package dev.fermata.linkage;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.written.AsWrittenMode;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass over elements that may have to be waited for. It is what {@code each()} gives, and what the machine of a
 * for-each calls: {@code hasNext} and {@code next} in turn, and {@code close} once, however the loop is left. All these
 * calls come from one job.
 *
 * @param <T> the type of the elements
 */
public abstract class Cursor<T extends @Nullable Object> implements Iterable<T> {
    /** For the streams of Fermata's own modules. */
    protected Cursor() {}

    /**
     * The cursor that a call of {@code each()} gave.
     *
     * @param each the result of that call
     * @param <T> the type of the elements
     * @return the same object
     */
    public static <T extends @Nullable Object> Cursor<T> of(Iterable<T> each) {
        return (Cursor<T>) each;
    }

    /**
     * Waits for an element or the end, and throws the stream's failure. Cancellation ends the wait.
     *
     * @return whether {@link #next} has an element
     */
    @Suspend
    public final boolean hasNext() {
        return AsWritten.<Boolean>callTwin(c -> hasNext(c));
    }

    /**
     * The twin of {@link #hasNext()}.
     *
     * @param completion the caller
     * @return a {@code Boolean}, or {@code COROUTINE_SUSPENDED}
     */
    public abstract @Nullable Object hasNext(Continuation<? super Boolean> completion);

    /**
     * Takes the element that {@code hasNext} found.
     *
     * @return that element
     */
    public abstract T next();

    /**
     * Stops what produces the elements, and waits for its clean-up. Cancellation does not end that wait.
     *
     * @param thrown what the loop is throwing, to which a failure of the clean-up is added; with null that is thrown
     */
    @Suspend
    public final void close(@Nullable Throwable thrown) {
        AsWritten.<@Nullable Void>callTwin(c -> close(thrown, c));
    }

    /**
     * The twin of {@link #close(Throwable)}.
     *
     * @param thrown what the loop is throwing, or null
     * @param completion the caller
     * @return null, or {@code COROUTINE_SUSPENDED}
     */
    public abstract @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion);

    /** For a for-each that runs as written. Anywhere else, it throws a {@code LinkageError}. */
    @Override
    public final Iterator<T> iterator() {
        BooleanSupplier goesOn = AsWrittenMode.loop(this::hasNext, this::close);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return goesOn.getAsBoolean();
            }

            @Override
            public T next() {
                return Cursor.this.next();
            }
        };
    }
}
