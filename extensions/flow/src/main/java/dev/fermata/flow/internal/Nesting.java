package dev.fermata.flow.internal;

import dev.fermata.Block;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A source whose code emits. Within another such source it runs as a call, and emits straight to that one's consumer. So an
 * element costs the same however deeply they are nested.
 */
public abstract class Nesting<T extends @Nullable Object> extends Source<T> {
    /** The call that is all of a pass. */
    abstract Block<?, ?> body(Outlet out);

    @Override
    public final Pump open(Sink<? super T> sink) {
        return new Producer(this::body, UnaryOperator.identity(), sink);
    }
}
