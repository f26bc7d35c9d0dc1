package dev.fermata.flow.internal;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import org.jspecify.annotations.Nullable;

/** Reads a channel. As a generator it could be cancelled between taking an element and emitting it. */
public final class Receiving<T> extends Pump {
    final Channel<? extends T> channel;
    final Sink<? super T> sink;

    public static <T> Source<T> source(Channel<? extends T> channel) {
        return new Source<T>() {
            @Override
            public Pump open(Sink<? super T> sink) {
                return new Receiving<T>(channel, sink);
            }
        };
    }

    private Receiving(Channel<? extends T> channel, Sink<? super T> sink) {
        this.channel = channel;
        this.sink = sink;
    }

    @Suspend
    boolean receive() {
        for (T element = channel.receiveOrNull(); element != null; element = channel.receiveOrNull()) {
            if (!sink.take(element)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable Object run(Continuation<? super Boolean> completion) {
        return ReceivingCoroutines.receive(this, completion);
    }
}
