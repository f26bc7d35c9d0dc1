package dev.fermata.flow.internal;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.KeptValues;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The source of a generator. Nested in another, it has a job and carried values of its own, as it has alone. */
public class Generating<T extends @Nullable Object> extends Nesting<T> {
    private final Function<Outlet, Block<?, ?>> body;

    public Generating(Function<Outlet, Block<?, ?>> body) {
        this.body = body;
    }

    @Override
    final Block<?, ?> body(Outlet out) {
        return body.apply(out);
    }

    /** Its scope leaves a stack that is too deep by itself. */
    @Override
    @Nullable
    Object nestIn(Outlet out, boolean isTooDeep, Continuation<? super @Nullable Void> generator) throws Throwable {
        return GeneratingCoroutines.call(body, out.at(generator), generator);
    }

    @Override
    boolean isTransparent() {
        return false;
    }

    /** It ends as a loop over the generator would, whose own {@code emit} throws a cancellation before the clean-up can fail. */
    @Suspend
    static void call(Function<Outlet, Block<?, ?>> body, Outlet.Place caller) throws Throwable {
        Outlet out = new Outlet(caller);
        KeptValues callers = caller.outlet().valuesOfCaller();
        callers.keep();
        Throwable failure = null;
        try {
            out.run(body);
        } catch (Throwable thrown) {
            failure = thrown;
        }
        out.end();
        callers.restore();
        boolean isFault = failure != null && !Cancellations.areAllOf(failure);
        CancellationException cancelled = isFault && !out.wasCancelledAtEmit ? null : caller.cancellation();
        if (cancelled != null) {
            if (isFault) {
                cancelled.addSuppressed(failure);
            }
            throw cancelled;
        }
        if (failure != null) {
            throw failure;
        }
    }
}
