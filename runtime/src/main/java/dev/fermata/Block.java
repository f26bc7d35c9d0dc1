package dev.fermata;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineBody;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.linkage.Frames;
import dev.fermata.threads.Carrier;
import dev.fermata.written.AsWrittenMode;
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
        if (!AsWrittenMode.IS_ON && Carrier.current().stack == null) {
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

    @Override
    protected final @Nullable Object start(Continuation<? super T> completion) throws X {
        return AsWrittenMode.IS_ON ? AsWrittenMode.run(this::asWritten, completion) : get(completion);
    }

    /**
     * Makes the call in {@linkplain AsWritten as-written mode}. An entry point calls its method here.
     *
     * @return the result
     * @throws Throwable what the call throws
     */
    protected @Nullable Object asWritten() throws Throwable {
        return AsWritten.<T>callTwin(this::get);
    }
}
