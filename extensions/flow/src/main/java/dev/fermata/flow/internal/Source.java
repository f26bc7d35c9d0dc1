package dev.fermata.flow.internal;

import org.jspecify.annotations.Nullable;

/** What can be read any number of times. */
@FunctionalInterface
public interface Source<T extends @Nullable Object> {
    /** Begins a pass, and does no work yet. */
    Pump open(Sink<? super T> sink);
}
