package dev.fermata.flow.internal;

import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import dev.fermata.Coroutines;
import org.jspecify.annotations.Nullable;

/** Reads an array. A {@code flatMap} may open one for each element, so it does without a list and an iterator. */
public final class Indexing<T extends @Nullable Object> extends Pump {
    private final T[] elements;
    private final Sink<? super T> sink;
    private int index;

    public Indexing(T[] elements, Sink<? super T> sink) {
        this.elements = elements;
        this.sink = sink;
    }

    @Override
    public Object run(Continuation<? super Boolean> completion) {
        do {
            Coroutines.ensureActive(Frames.expecting(completion));
            if (index == elements.length) {
                return false;
            }
        } while (sink.take(elements[index++]));
        return true;
    }
}
