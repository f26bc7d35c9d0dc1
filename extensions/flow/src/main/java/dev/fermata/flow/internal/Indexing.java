package dev.fermata.flow.internal;

import dev.fermata.Coroutines;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Cursor;
import dev.fermata.linkage.Frames;
import org.jspecify.annotations.Nullable;

/** Reads an array. A {@code flatMap} may open one for each element, so it does without a list and an iterator. */
public final class Indexing<T extends @Nullable Object> extends Cursor<T> {
    private final T[] elements;
    private int index;

    public Indexing(T[] elements) {
        this.elements = elements;
    }

    @Override
    public Object hasNext(Continuation<? super Boolean> completion) {
        Coroutines.ensureActive(Frames.expecting(completion));
        return index < elements.length;
    }

    @Override
    public T next() {
        return elements[index++];
    }

    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        return null;
    }
}
