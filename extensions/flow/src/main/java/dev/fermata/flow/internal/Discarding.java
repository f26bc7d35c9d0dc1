package dev.fermata.flow.internal;

import dev.fermata.core.CoroutineContext;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The source of {@code onDiscard}: its upstream, read in a context that has one more clean-up action. */
public final class Discarding<T extends @Nullable Object> extends Source<T> {
    final Source<T> upstream;
    private final UnaryOperator<CoroutineContext> adding;

    public <D> Discarding(Source<T> upstream, Class<D> type, Consumer<? super D> action) {
        this.upstream = upstream;
        this.adding = Leftovers.adding(type, action);
    }

    /** Discards an element that {@code source} has given to a consumer with {@code context}. */
    public static void discard(Source<?> source, CoroutineContext context, @Nullable Object element) {
        CoroutineContext within = context;
        for (Source<?> each = source; each instanceof Discarding<?> last; each = last.upstream) {
            within = last.adding.apply(within);
        }
        Leftovers.discard(within, element);
    }

    @Override
    public Pump open(Sink<? super T> sink) {
        return new Producer(out -> OutletCoroutines.emitAll(out, upstream), false, adding, sink);
    }
}
