package dev.fermata.flow;

import static dev.fermata.Coroutines.yieldNow;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
import dev.fermata.flow.internal.Pump;
import dev.fermata.flow.internal.Sink;
import org.jspecify.annotations.Nullable;

/** An element on its way through a channel, which takes no null; {@code source} tells several upstreams apart. */
record Item<T extends @Nullable Object>(T value, int source) {
    /** A conflated channel never makes its sender wait, which on one thread would starve the reader. */
    static final int LONGEST_TURN = 4096;

    /** A channel whose undelivered elements are discarded. */
    static <T extends @Nullable Object> Channel<Item<T>> buffer(int capacity, CoroutineContext context) {
        return Leftovers.areWanted(context)
                ? Channel.buffered(capacity, item -> item.discard(context))
                : Channel.buffered(capacity);
    }

    static <T extends @Nullable Object> Channel<Item<T>> latest(CoroutineContext context) {
        return Channel.conflated(item -> item.discard(context));
    }

    /** Sends each element of {@code flow}. */
    @Suspend
    static <T extends @Nullable Object> void pump(Flow<? extends T> flow, int source, Channel<Item<T>> channel) {
        Sending<T> sending = new Sending<>(source, channel);
        Pump pump = flow.source.open(sending);
        pump.<RuntimeException>closeAfter(() -> {
            while (pump.run()) {
                channel.send(sending.takeUnsent());
                if (sending.isTurnOver()) {
                    yieldNow();
                }
            }
        });
    }

    /** Sends what needs no waiting, and stops at the rest. */
    static final class Sending<T extends @Nullable Object> extends Sink<T> {
        private final int source;
        private final Channel<Item<T>> channel;
        private @Nullable Item<T> unsent;
        private int count;

        Sending(int source, Channel<Item<T>> channel) {
            super(true);
            this.source = source;
            this.channel = channel;
        }

        @Override
        public boolean take(T element) {
            Item<T> item = new Item<>(element, source);
            count++;
            if (!isTurnOver() && channel.trySend(item)) {
                return true;
            }
            unsent = item;
            return false;
        }

        boolean isTurnOver() {
            return count % LONGEST_TURN == 0;
        }

        Item<T> takeUnsent() {
            Item<T> item = requireNonNull(unsent);
            unsent = null;
            return item;
        }
    }

    /** Emits each element, up to the end of {@code channel}. */
    @Suspend
    static <T extends @Nullable Object> void drain(Channel<Item<T>> channel, Emitter<? super T> out) {
        for (Item<T> item = channel.receiveOrNull(); item != null; item = channel.receiveOrNull()) {
            out.emit(item.value());
        }
    }

    void discard(CoroutineContext context) {
        Leftovers.discard(context, value);
    }
}
