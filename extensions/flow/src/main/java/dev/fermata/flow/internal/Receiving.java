package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Cursor;
import org.jspecify.annotations.Nullable;

/** Reads a channel. As a generator it could be cancelled between taking an element and emitting it. */
public final class Receiving<T> extends Cursor<T> {
    final Channel<? extends T> channel;

    @Nullable
    T element;

    public Receiving(Channel<? extends T> channel) {
        this.channel = channel;
    }

    @Suspend
    boolean advance() {
        element = channel.receiveOrNull();
        return element != null;
    }

    @Override
    public @Nullable Object hasNext(Continuation<? super Boolean> completion) {
        return ReceivingCoroutines.advance(this, completion);
    }

    @Override
    public T next() {
        T taken = requireNonNull(element);
        element = null;
        return taken;
    }

    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        return null;
    }
}
