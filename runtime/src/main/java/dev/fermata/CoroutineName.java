package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;

/**
 * Names a coroutine and its children in dumps.
 *
 * @param name what a dump shows
 */
public record CoroutineName(String name) implements CoroutineContext.Element {
    /** The key of the name in a context. */
    public static final CoroutineContext.Key<CoroutineName> KEY = new CoroutineContext.Key<>("CoroutineName");

    /** A name, which may not be null. */
    public CoroutineName {
        requireNonNull(name, "name");
    }

    @Override
    public CoroutineContext.Key<?> key() {
        return KEY;
    }
}
