package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.nonCancellable;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.Deferred;
import dev.fermata.Job;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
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
            Throwable failure = pending.get();
            if (failure != null && channel.isClosedForReceive()) {
                throw failure;
            }
        } catch (Throwable thrown) {
            abandon(channel, thrown, pending.get());
            throw thrown;
        }
        abandon(channel, null, pending.get());
    }

    /**
     * Discards what is left in a channel to which no coroutine of ours still sends. It reports {@code pending} and the cause
     * with which the channel was closed, unless that is what the consumer gets {@code thrown}.
     */
    @Suspend
    static void abandon(Channel<?> channel, @Nullable Throwable thrown, @Nullable Throwable pending) {
        channel.cancel();
        if (pending != null && pending != thrown) {
            Leftovers.report(coroutineContext(), pending);
        }
        try {
            nonCancellable(() -> {
                channel.receiveOrNull();
            });
        } catch (Throwable cause) {
            if (cause != thrown && cause != pending) {
                Leftovers.report(coroutineContext(), cause);
            }
        }
    }

    /** Runs {@code reader} over the elements of {@code flow}. */
    @Suspend
    static <T extends @Nullable Object> void from(
            Flow<? extends T> flow, Channel<Item<T>> channel, SuspendRunnable<?> reader) throws Throwable {
        if (flow.source instanceof Sequential.Moved<? extends T> moved) {
            // The writer itself moves, which spares each element two changes of thread.
            run(channel, moved.context, () -> Item.<T>pump(moved.upstream, 0, channel), reader);
        } else {
            run(channel, CoroutineContext.EMPTY, () -> Item.<T>pump(flow, 0, channel), reader);
        }
    }
}
