package dev.fermata.flow.internal;

import static dev.fermata.Coroutines.coroutineContext;

import dev.fermata.Block;
import dev.fermata.Coroutines;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.KeptValues;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The source of a generator. Nested in another, it has a job and carried values of its own, as it has alone. */
public final class Generating<T extends @Nullable Object> extends Nesting<T> {
    private final Function<Outlet, Block<?, ?>> body;

    public Generating(Function<Outlet, Block<?, ?>> body) {
        this.body = body;
    }

    @Override
    Block<?, ?> body(Outlet out) {
        return body.apply(out);
    }

    @Override
    @Nullable
    Object emitTo(Outlet out, Continuation<? super @Nullable Void> completion) {
        try {
            return GeneratingCoroutines.call(this, out, completion);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    /** It ends as a loop over the generator would: once the consumer has left, always with a cancellation. */
    @Suspend
    void call(Outlet outer) throws Throwable {
        Outlet out = outer.nested(coroutineContext());
        KeptValues callers = new KeptValues();
        callers.keep();
        Throwable failure = null;
        try {
            out.run(body);
        } catch (Throwable thrown) {
            failure = thrown;
        }
        out.end();
        callers.restore();
        boolean isCancellation = failure == null || Cancellations.areAllOf(failure);
        if (out.producer.isClosing()) {
            CancellationException left = Producer.consumerHasLeft();
            if (!isCancellation) {
                left.addSuppressed(failure);
            }
            throw left;
        }
        if (isCancellation) {
            Coroutines.ensureActive();
        }
        if (failure != null) {
            throw failure;
        }
    }
}
