package dev.fermata.internal.frames;

import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** Suspending code with its arguments bound, as the runtime runs it: it returns, throws or suspends like a twin. */
@FunctionalInterface
public interface Body {
    @Nullable
    Object run(Continuation<@Nullable Object> completion) throws Throwable;
}
