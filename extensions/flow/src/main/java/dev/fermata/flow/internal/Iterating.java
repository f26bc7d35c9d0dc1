package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.Coroutines;
import dev.fermata.SequenceIterator;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Cursor;
import dev.fermata.linkage.Frames;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads an {@code Iterable}. It never waits, so it needs no coroutine. */
public final class Iterating<T extends @Nullable Object> extends Cursor<T> {
    private final Iterable<? extends T> elements;
    private @Nullable Iterator<? extends T> iterator;

    public Iterating(Iterable<? extends T> elements) {
        this.elements = elements;
    }

    @Override
    public Object hasNext(Continuation<? super Boolean> completion) {
        Coroutines.ensureActive(Frames.expecting(completion));
        if (iterator == null) {
            iterator = elements.iterator();
        }
        return iterator.hasNext();
    }

    @Override
    public T next() {
        return requireNonNull(iterator).next();
    }

    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        if (iterator instanceof SequenceIterator<?> generator) {
            Frames.close(generator, thrown);
        }
        return null;
    }
}
