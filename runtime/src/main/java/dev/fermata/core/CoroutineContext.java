package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of elements, at most one for each key, that travels with a coroutine and is inherited by its children.
 * A dispatcher, a job and a name are such elements, and you can write your own:
 *
 * <pre>{@code
 * record Tenant(String id) implements CoroutineContext.Element {
 *     static final Key<Tenant> KEY = new Key<>("Tenant");
 *
 *     @Override
 *     public Key<?> key() {
 *         return KEY;
 *     }
 * }
 *
 * @Suspend
 * String tenant() {
 *     return withContext(new Tenant("acme"), () -> coroutineContext().get(Tenant.KEY).id());
 * }
 * }</pre>
 */
public interface CoroutineContext {
    /** The context without elements. */
    @SuppressWarnings("ClassInitializationDeadlock") // Nothing else can initialise EmptyContext.
    CoroutineContext EMPTY = new EmptyContext();

    /**
     * Looks an element up.
     *
     * @param key its key
     * @param <E> its type
     * @return the element, or null if there is none
     */
    <E extends Element> @Nullable E get(Key<E> key);

    /**
     * Combines the elements, in the order in which they were added.
     *
     * @param initial the result for an empty context
     * @param operation gets the result so far and the next element
     * @param <R> the type of the result
     * @return the last result
     */
    <R extends @Nullable Object> R fold(R initial, BiFunction<? super R, ? super Element, ? extends R> operation);

    /**
     * Leaves an element out.
     *
     * @param key its key
     * @return a context with the other elements
     */
    CoroutineContext minusKey(Key<?> key);

    /**
     * Joins two contexts.
     *
     * @param other the elements to add, which replace those with the same keys
     * @return a context with the elements of both
     */
    default CoroutineContext plus(CoroutineContext other) {
        return CombinedContext.join(this, requireNonNull(other, "other"));
    }

    /**
     * Names one kind of element. Keys are compared by identity, so keep each in a constant.
     *
     * @param <E> the type of the element
     */
    @SuppressWarnings("UnusedTypeParameter") // It types the result of get.
    final class Key<E extends Element> {
        private final String name;

        /**
         * A new key.
         *
         * @param name serves only for printing
         */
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
        /**
         * The key under which this is found.
         *
         * @return the same key each time
         */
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
