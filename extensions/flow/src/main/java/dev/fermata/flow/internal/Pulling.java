package dev.fermata.flow.internal;

import dev.fermata.core.Continuation;
import dev.fermata.linkage.Cursor;
import org.jspecify.annotations.Nullable;

/** Reads a source one element at a time, by stopping its pump at each. */
public final class Pulling<T extends @Nullable Object> extends Cursor<T> {
    private final Pump pump;
    private final Source<T> source;
    private @Nullable T element;

    public Pulling(Source<T> source) {
        this.source = source;
        this.pump = source.open(new Sink<T>(false) {
            @Override
            public boolean take(T given) {
                element = given;
                return false;
            }
        });
    }

    @Override
    public @Nullable Object hasNext(Continuation<? super Boolean> completion) {
        return pump.run(completion);
    }

    @Override
    @SuppressWarnings("NullAway") // It is the T that was given.
    public T next() {
        T taken = element;
        element = null;
        return taken;
    }

    /** An element that was found and not taken is discarded. */
    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        if (element != null) {
            Discarding.discard(source, completion.context(), next());
        }
        return pump.close(thrown, completion);
    }
}
