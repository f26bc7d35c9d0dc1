package dev.fermata.core;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A context of two or more elements: a list that shares its older part with the context it grew from. */
final class CombinedContext implements CoroutineContext {
    private final CoroutineContext older;
    private final Element newest;

    private CombinedContext(CoroutineContext older, Element newest) {
        this.older = older;
        this.newest = newest;
    }

    static CoroutineContext join(CoroutineContext left, CoroutineContext right) {
        if (right instanceof Element element) {
            return append(left.minusKey(element.key()), element);
        }
        if (right instanceof CombinedContext combined) {
            return join(join(left, combined.older), combined.newest);
        }
        return right == EMPTY ? left : right.<CoroutineContext>fold(left, CombinedContext::join);
    }

    private static CoroutineContext append(CoroutineContext older, Element newest) {
        return older == EMPTY ? newest : new CombinedContext(older, newest);
    }

    @Override
    public <E extends Element> @Nullable E get(Key<E> key) {
        E found = newest.get(key);
        return found != null ? found : older.get(key);
    }

    @Override
    public <R extends @Nullable Object> R fold(
            R initial, BiFunction<? super R, ? super Element, ? extends R> operation) {
        return operation.apply(older.<R>fold(initial, operation), newest);
    }

    @Override
    public CoroutineContext minusKey(Key<?> key) {
        if (newest.key() == key) {
            return older;
        }
        CoroutineContext rest = older.minusKey(key);
        return rest == older ? this : append(rest, newest);
    }

    private static Set<Element> elementsOf(CoroutineContext context) {
        Set<Element> elements = new LinkedHashSet<>();
        context.fold(false, (unused, element) -> elements.add(element));
        return elements;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CoroutineContext that && elementsOf(this).equals(elementsOf(that));
    }

    @Override
    public int hashCode() {
        return elementsOf(this).hashCode();
    }

    @Override
    public String toString() {
        return elementsOf(this).toString();
    }
}
