package dev.fermata.flow.internal;

import dev.fermata.linkage.Cursor;
import org.jspecify.annotations.Nullable;

/** What can be read any number of times. Opening does no work; a cursor that has given its end needs no closing. */
@FunctionalInterface
public interface Source<T extends @Nullable Object> {
    Cursor<T> open();
}
