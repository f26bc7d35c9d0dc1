package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineBody;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.linkage.Frames;
import dev.fermata.threads.Carrier;
import org.jspecify.annotations.Nullable;

/**
 * A call of a suspending method with its arguments, as an entry point returns it. It does nothing until a builder such
 * as {@code runBlocking} starts it, and may be started any number of times.
 */
public abstract class Block<T extends @Nullable Object, X extends Throwable> extends CoroutineBody<T>
        implements SuspendSupplier<T, X> {
    /** For entry points. */
    protected Block() {}

    /**
     * Makes the call from suspending code. Cancellation does to it what it does to the method.
     *
     * @return the result of the method
     * @throws X if the code that it runs or waits for does
     */
    @Override
    @Suspend
    @SuppressWarnings({"unchecked", "NullAway"}) // The method gives a T.
    public final T get() throws X {
        if (!Carrier.AS_WRITTEN) {
            throw new MissingStateMachineError("Block.get");
        }
        try {
            return (T) asWritten();
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    @Override
    public abstract @Nullable Object get(Continuation<? super T> completion) throws X;
}
