package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.delay;
import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.Channel;
import dev.fermata.Registration;
import dev.fermata.SuspendConsumer;
import dev.fermata.annotation.Generator;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** The flows that begin a pipeline. */
final class Sources {
    private Sources() {}

    @Generator
    static void count(Duration period, Emitter<Long> out) {
        for (long tick = 0; ; tick++) {
            delay(period);
            out.emit(tick);
        }
    }

    @Generator
    static <T> void produce(int capacity, SuspendConsumer<? super Channel<T>, ?> body, Emitter<T> out)
            throws Throwable {
        Channel<T> channel = channel(capacity, coroutineContext());
        Feed.run(channel, CoroutineContext.EMPTY, () -> body.accept(channel), () -> out.emitAll(Flow.from(channel)));
    }

    @Generator
    static <T> void produceBlock(int capacity, Function<? super Channel<T>, ? extends Block<?, ?>> body, Emitter<T> out)
            throws Throwable {
        produce(capacity, channel -> body.apply(channel).get(), out);
    }

    @Generator
    static <T> void listen(
            int capacity,
            WhenFull whenFull,
            Function<? super Channel<T>, ? extends Registration> subscribe,
            Emitter<T> out)
            throws Throwable {
        CoroutineContext context = coroutineContext();
        Consumer<T> discard = element -> Leftovers.discard(context, element);
        Channel<T> channel = switch (whenFull) {
            case WAIT -> Channel.buffered(capacity, discard);
            case DROP_OLDEST -> Channel.droppingOldest(capacity, discard);
            case FAIL -> Channel.failingWhenFull(capacity, discard);
        };
        try {
            Registration registration = requireNonNull(subscribe.apply(channel), "fromCallback got no Registration");
            AutoCloseable callback = registration::dispose;
            try (callback) {
                out.emitAll(Flow.from(channel));
            }
        } catch (Throwable thrown) {
            Feed.abandon(channel, thrown, null);
            throw thrown;
        }
    }

    static <T> Channel<T> channel(int capacity, CoroutineContext context) {
        return Channel.buffered(capacity, element -> Leftovers.discard(context, element));
    }
}
