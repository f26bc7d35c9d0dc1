package dev.fermata.internal.channels;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.linkage.Cursor;
import org.jspecify.annotations.Nullable;

/** A loop over a channel. It holds nothing between its turns, so leaving it leaves the channel as it is. */
public final class ChannelCursor<E> extends Cursor<E> {
    private final ChannelState<E> channel;
    private @Nullable Object element;

    public ChannelCursor(ChannelState<E> channel) {
        this.channel = channel;
    }

    @Override
    public @Nullable Object hasNext(Continuation<? super Boolean> completion) {
        JobNode.ensureActive(completion);
        element = channel.receive(true, null);
        if (element != null) {
            return true; // One that is ready needs no frame.
        }
        return new ContinuationImpl(completion) {
            private boolean hasAsked;

            @Override
            protected @Nullable Object invokeSuspend(@Nullable Object result) {
                if (!hasAsked) {
                    hasAsked = true;
                    result = channel.receive(true, this);
                    if (result == COROUTINE_SUSPENDED) {
                        return result;
                    }
                }
                element = unwrap(result);
                return element != null;
            }
        }.start();
    }

    @Override
    @SuppressWarnings("unchecked") // It came from the channel.
    public E next() {
        E taken = (E) requireNonNull(element);
        element = null;
        return taken;
    }

    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        return null;
    }
}
