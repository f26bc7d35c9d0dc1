package dev.fermata.flow.internal;

import org.jspecify.annotations.Nullable;

/** Where a {@link Pump} puts its elements. It never suspends: one that would have to stops the pump instead. */
public abstract class Sink<T extends @Nullable Object> {
    /** Whether it mostly goes on. A generator calls such a sink from within {@code emit}, and any other by suspending. */
    final boolean isEager;

    protected Sink(boolean isEager) {
        this.isEager = isEager;
    }

    /** Takes an element, and tells whether the pump should go on. What it throws comes out of {@link Pump#run}. */
    public abstract boolean take(T element);
}
