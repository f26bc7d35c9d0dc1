package dev.fermata.flow.internal;

import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** What can be read any number of times. */
public abstract class Source<T extends @Nullable Object> {
    protected Source() {}

    /** Begins a pass, and does no work yet. */
    public abstract Pump open(Sink<? super T> sink);

    /** The twin of {@code emitAll} for this source. */
    @Nullable
    Object emitTo(Outlet out, Continuation<? super @Nullable Void> generator) {
        Outlet.Place place = out.at(generator);
        return OutletCoroutines.forward(out, open(place), place, false, generator);
    }
}
