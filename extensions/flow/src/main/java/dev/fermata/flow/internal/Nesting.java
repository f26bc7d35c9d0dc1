package dev.fermata.flow.internal;

import dev.fermata.Block;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A source whose code emits. Within another such source it runs as a call, and emits straight to that one's consumer. So an
 * element costs the same however deeply they are nested.
 */
public abstract class Nesting<T extends @Nullable Object> extends Source<T> {
    /** The call that is all of a pass. */
    abstract Block<?, ?> body(Outlet out);

    /** The twin of {@code emitAll}. The stack has no room for this source's code if {@code isTooDeep}. */
    abstract @Nullable Object nestIn(Outlet out, boolean isTooDeep, Continuation<? super @Nullable Void> generator)
            throws Throwable;

    /** Whether it is an operator whose code counts as its consumer's own, and no generator. */
    abstract boolean isTransparent();

    @Override
    public final Pump open(Sink<? super T> sink) {
        return new Producer(this::body, isTransparent(), UnaryOperator.identity(), sink);
    }

    @Override
    final @Nullable Object emitTo(Outlet out, Continuation<? super @Nullable Void> generator) {
        Runnable ascent = out.producer.inPlace.descend();
        try {
            return nestIn(out, ascent == null, generator);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        } finally {
            if (ascent != null) {
                ascent.run();
            }
        }
    }
}
