package dev.fermata.linkage;

import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** The twin of one override, in a form that any caller can invoke. */
@FunctionalInterface
public interface Twin {
    /**
     * Runs the method on this thread, up to its first suspension.
     *
     * @param self the receiver
     * @param arguments the arguments, with primitives boxed
     * @param completion is resumed with the outcome, if the method suspends
     * @return the boxed result, or {@code COROUTINE_SUSPENDED}
     * @throws Throwable what the method throws before it suspends
     */
    @Nullable
    Object call(Object self, @Nullable Object[] arguments, Continuation<@Nullable Object> completion) throws Throwable;
}
