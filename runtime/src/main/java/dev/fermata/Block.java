package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineBody;
import dev.fermata.core.MissingStateMachineError;
import org.jspecify.annotations.Nullable;

/**
 * A call of a suspending method with its arguments, as an entry point returns it. It does nothing until a builder such
 * as {@code runBlocking} starts it, and may be started any number of times.
 */
public abstract class Block<T extends @Nullable Object, X extends Throwable> extends CoroutineBody<T>
        implements SuspendSupplier<T, X> {
    /** For entry points. */
    protected Block() {}

    /** Makes the call from suspending code. Cancellation does to it what it does to the method. */
    @Override
    @Suspend
    public final T get() throws X {
        throw new MissingStateMachineError("Block.get");
    }

    @Override
    public abstract @Nullable Object get(Continuation<? super T> completion) throws X;
}
