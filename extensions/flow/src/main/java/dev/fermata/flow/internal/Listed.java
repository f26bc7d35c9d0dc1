package dev.fermata.flow.internal;

import dev.fermata.Coroutines;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import org.jspecify.annotations.Nullable;

/** The elements of an array. A {@code flatMap} may make one for each of its elements, so it does without a list and an iterator. */
public final class Listed<T extends @Nullable Object> extends Source<T> {
    private final T[] elements;

    public Listed(T[] elements) {
        this.elements = elements;
    }

    @Override
    public Pump open(Sink<? super T> sink) {
        return new Pass(sink, 0);
    }

    /** It needs no pump and no frame while the elements are pushed. */
    @Override
    @Nullable
    Object emitTo(Outlet out, Continuation<? super @Nullable Void> generator) {
        Outlet.Place place = out.at(generator);
        for (int index = 0; index < elements.length; ) {
            place.ensureActive();
            if (!place.take(elements[index++])) {
                return OutletCoroutines.forward(out, new Pass(place, index), place, true, generator);
            }
        }
        place.ensureActive();
        return null;
    }

    private final class Pass extends Pump {
        private final Sink<? super T> sink;
        private int index;

        Pass(Sink<? super T> sink, int index) {
            this.sink = sink;
            this.index = index;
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
}
