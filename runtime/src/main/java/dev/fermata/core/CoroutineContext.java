package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** An immutable set of elements, at most one for each key, that travels with a coroutine. */
public interface CoroutineContext {
    /** The context without elements. */
    @SuppressWarnings("ClassInitializationDeadlock") // Nothing else can initialise EmptyContext.
    CoroutineContext EMPTY = new EmptyContext();

    /** The element for {@code key}, or null. */
    <E extends Element> @Nullable E get(Key<E> key);

    /** Combines the elements, in the order in which they were added. */
    <R extends @Nullable Object> R fold(R initial, BiFunction<? super R, ? super Element, ? extends R> operation);

    /** This context without the element for {@code key}. */
    CoroutineContext minusKey(Key<?> key);

    /** The elements of both contexts; where both have a key, that of {@code other}. */
    default CoroutineContext plus(CoroutineContext other) {
        return CombinedContext.join(this, requireNonNull(other, "other"));
    }

    /** Names one kind of element. Keys are compared by identity. */
    @SuppressWarnings("UnusedTypeParameter") // It types the result of get.
    final class Key<E extends Element> {
        private final String name;

        /** A new key, whose name serves only for printing. */
        public Key(String name) {
            this.name = requireNonNull(name, "name");
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** One member of a context, and by itself a context of one element. */
    interface Element extends CoroutineContext {
        /** The key under which this is found. */
        Key<?> key();

        @Override
        @SuppressWarnings("unchecked")
        default <E extends Element> @Nullable E get(Key<E> key) {
            return key() == key ? (E) this : null;
        }

        @Override
        default <R extends @Nullable Object> R fold(
                R initial, BiFunction<? super R, ? super Element, ? extends R> operation) {
            return operation.apply(initial, this);
        }

        @Override
        default CoroutineContext minusKey(Key<?> key) {
            return key() == key ? EMPTY : this;
        }
    }
}
