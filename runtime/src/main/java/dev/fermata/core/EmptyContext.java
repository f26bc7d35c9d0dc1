package dev.fermata.core;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The class of {@link CoroutineContext#EMPTY}. */
final class EmptyContext implements CoroutineContext {
    @Override
    public <E extends Element> @Nullable E get(Key<E> key) {
        return null;
    }

    @Override
    public <R extends @Nullable Object> R fold(
            R initial, BiFunction<? super R, ? super Element, ? extends R> operation) {
        return initial;
    }

    @Override
    public CoroutineContext minusKey(Key<?> key) {
        return this;
    }

    @Override
    public String toString() {
        return "[]";
    }
}
