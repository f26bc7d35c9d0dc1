package dev.fermata.flow.internal;

import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** One pass over a {@link Source}. All calls come from one job. */
public abstract class Pump {
    protected Pump() {}

    /** Gives the sink elements until that stops it, which is true, or they end. It may be called again in either case. */
    @Suspend
    public final boolean run() {
        return AsWritten.<Boolean>callTwin(c -> run(c));
    }

    public abstract @Nullable Object run(Continuation<? super Boolean> completion);

    /** As {@link Cursor#close(Throwable)}. It may be called more than once. */
    @Suspend
    public final void close(@Nullable Throwable thrown) {
        AsWritten.<@Nullable Void>callTwin(c -> close(thrown, c));
    }

    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        return null;
    }

    /** Runs {@code loop}, which runs this pump, and then closes it. */
    @Suspend
    @SuppressWarnings("fermata:cancellable-finally") // Cancellation does not end close.
    public final <X extends Throwable> void closeAfter(SuspendRunnable<X> loop) throws X {
        Throwable thrown = null;
        try {
            loop.run();
        } catch (Throwable failure) {
            thrown = failure;
            throw failure;
        } finally {
            close(thrown);
        }
    }
}
