package dev.fermata.linkage;

import dev.fermata.core.CoroutineContext;
import org.jspecify.annotations.Nullable;

/**
 * A context element that sets carried thread-locals once, where it is added: as a coroutine starts, or for the body of a
 * {@code withContext}. The code may then change them like any others.
 */
public interface InitialThreadValues extends CoroutineContext.Element {
    /** Sets thread-locals. */
    @FunctionalInterface
    interface Change {
        /**
         * Sets them on this thread, which has the values that the coroutine would otherwise begin with.
         *
         * @return what sets them back
         */
        Runnable make();
    }

    /**
     * What this element changes.
     *
     * @param outer the context to which it is added; empty for a coroutine without a parent
     * @return null if it changes nothing there
     */
    @Nullable
    Change changeFrom(CoroutineContext outer);
}
