package dev.fermata.linkage;

import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** The twin of one override, in a form that any caller can invoke. */
@FunctionalInterface
public interface Twin {
    /** Runs the method on {@code self}. It returns, throws or suspends. */
    @Nullable
    Object call(Object self, @Nullable Object[] arguments, Continuation<@Nullable Object> completion) throws Throwable;
}
