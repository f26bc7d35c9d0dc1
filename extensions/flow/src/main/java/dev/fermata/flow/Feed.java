package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.nonCancellable;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.Deferred;
import dev.fermata.Job;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The one way in which an operator lets its upstream run ahead: a coroutine that writes to a channel. */
final class Feed {
    private Feed() {}

    /**
     * Runs {@code writer} as a child in {@code context}, and {@code reader} here.
     *
     * <p>However the writer ends, the reader sees only the end of the channel, so it gets each element and can pass on what
     * it holds. The writer's failure is thrown after that. If the reader leaves first, the writer is cancelled and waited
     * for, and a failure that the reader never reached is reported.
     */
    @Suspend
    static void run(Channel<?> channel, CoroutineContext context, SuspendRunnable<?> writer, SuspendRunnable<?> reader)
            throws Throwable {
        AtomicReference<@Nullable Throwable> pending = new AtomicReference<>();
        try {
            coroutineScope(scope -> {
                Deferred<Boolean, Throwable> writing = scope.async(context, () -> {
                    try {
                        writer.run();
                    } catch (Throwable failure) {
                        if (!requireNonNull(coroutineContext().get(Job.KEY)).isActive()) {
                            throw failure;
                        }
                        pending.set(failure);
                    }
                    return true;
                });
                writing.invokeOnCompletion(cause -> channel.close());
                reader.run();
                if (writing.isCompleted()) {
                    writing.await(); // This throws if its dispatcher rejected it.
                } else {
                    writing.cancelAndJoin();
                }
            });
            Throwable failure = channel.isClosedForReceive() ? pending.getAndSet(null) : null;
            if (failure != null) {
                throw failure;
            }
        } finally {
            channel.cancel();
            Throwable unreached = pending.get();
            if (unreached != null) {
                Leftovers.report(coroutineContext(), unreached);
            }
        }
    }

    /** Runs {@code reader} over the elements of {@code flow}. */
    @Suspend
    static <T extends @Nullable Object> void from(
            Flow<? extends T> flow, Channel<Item<T>> channel, SuspendRunnable<?> reader) throws Throwable {
        if (flow.source instanceof Sequential.Moved<? extends T> moved) {
            // The writer itself moves, which spares each element two changes of thread.
            run(channel, moved.context(), () -> Item.<T>pump(moved.upstream(), 0, channel), reader);
        } else {
            run(channel, CoroutineContext.EMPTY, () -> Item.<T>pump(flow, 0, channel), reader);
        }
    }

    /** Reads a channel that others may close with a cause. If the consumer leaves before that is reached, it is reported. */
    @Suspend
    static <T> void consume(Channel<T> channel, SuspendConsumer<T, ?> action) throws Throwable {
        try {
            for (T element : channel.each()) {
                action.accept(element);
            }
        } catch (CancellationException leaving) {
            channel.cancel();
            try {
                nonCancellable(() -> {
                    channel.receiveOrNull();
                });
            } catch (Throwable cause) {
                if (cause != leaving) {
                    Leftovers.report(coroutineContext(), cause);
                }
            }
            throw leaving;
        }
    }
}
