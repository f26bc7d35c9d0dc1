package dev.fermata.flow.internal;

import dev.fermata.Coroutines;
import dev.fermata.SequenceIterator;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads an {@code Iterable}. It never waits, so it needs no coroutine. */
public final class Iterating<T extends @Nullable Object> extends Pump {
    private final Iterable<? extends T> elements;
    private final Sink<? super T> sink;
    private @Nullable Iterator<? extends T> iterator;

    public static <T extends @Nullable Object> Source<T> source(Iterable<? extends T> elements) {
        return new Source<T>() {
            @Override
            public Pump open(Sink<? super T> sink) {
                return new Iterating<T>(elements, sink);
            }
        };
    }

    private Iterating(Iterable<? extends T> elements, Sink<? super T> sink) {
        this.elements = elements;
        this.sink = sink;
    }

    @Override
    public Object run(Continuation<? super Boolean> completion) {
        do {
            Coroutines.ensureActive(Frames.expecting(completion));
            if (iterator == null) {
                iterator = elements.iterator();
            }
            if (!iterator.hasNext()) {
                return false;
            }
        } while (sink.take(iterator.next()));
        return true;
    }

    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        if (iterator instanceof SequenceIterator<?> generator) {
            Frames.close(generator, thrown);
        }
        return null;
    }
}
