package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.frames.AndThen;
import dev.fermata.internal.frames.Bodies;
import org.jspecify.annotations.Nullable;

/**
 * Suspending code that may start children in a scope, and gives a {@code T}. It extends {@link ScopeAction} so that a
 * lambda which fits both is not ambiguous.
 */
@FunctionalInterface
public interface ScopeFunction<T extends @Nullable Object, X extends Throwable> extends ScopeAction<X> {
    /**
     * Runs the code.
     *
     * @param scope starts the children
     * @return the result
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    T apply(CoroutineScope scope) throws X;

    @Override
    @Suspend
    @SuppressWarnings("FunctionalInterfaceMethodChanged") // Callers get the twin, which only calls apply.
    default void run(CoroutineScope scope) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> run(scope, c));
    }

    /** The twin of {@link #run(CoroutineScope)}. */
    default @Nullable Object run(CoroutineScope scope, Continuation<? super @Nullable Void> completion) throws X {
        return new AndThen(completion, frame -> Bodies.of(this, scope).run(frame), unused -> frame -> null).start();
    }
}
