package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.withTimeoutOrNull;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Registration;
import dev.fermata.SuspendRunnable;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Cancellations;
import dev.fermata.flow.internal.Leftovers;
import dev.fermata.linkage.Cursor;
import dev.fermata.linkage.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operators that keep time. All of it is the dispatcher's, so they are exact under a virtual clock. */
final class Timing {
    /** How far the upstream of {@code chunked} may run ahead, so that it need not stop for each element. */
    private static final int MOST_AHEAD = 64;

    private Timing() {}

    @Generator
    @SuppressWarnings("NullAway") // It does not see that the clauses may give null.
    static <T extends @Nullable Object> void debounce(Flow<T> upstream, Duration quiet, Emitter<T> out)
            throws Throwable {
        CoroutineContext context = coroutineContext();
        Channel<Item<T>> channel = Item.buffer(0, context);
        Clause<@Nullable Item<T>, RuntimeException> silence = Clause.onTimeout(quiet, () -> null);
        Clause<@Nullable Item<T>, RuntimeException> newer = Clause.onReceiveOrNull(channel, item -> item);
        Feed.from(upstream, channel, () -> {
            for (Item<T> first : channel.each()) {
                Item<T> held = first;
                try {
                    for (Item<T> next = select(newer, silence); next != null; next = select(newer, silence)) {
                        held.discard(context);
                        held = next;
                    }
                } catch (CancellationException leaving) {
                    held.discard(context);
                    throw leaving;
                }
                out.emit(held.value());
            }
        });
    }

    @Generator
    static <T extends @Nullable Object> void sample(Flow<T> upstream, Duration period, Emitter<T> out)
            throws Throwable {
        CoroutineContext context = coroutineContext();
        Channel<Item<T>> latest = Item.latest(context);
        Channel<Item<T>> samples = Item.latest(context);
        SuspendRunnable<?> sampling = () -> {
            try {
                coroutineScope(scope -> {
                    Job clock = scope.launch(() -> {
                        while (true) {
                            delay(period);
                            move(latest, samples);
                        }
                    });
                    Item.pump(upstream, 0, latest);
                    clock.cancel();
                });
            } finally {
                move(latest, samples);
            }
        };
        Feed.run(samples, CoroutineContext.EMPTY, sampling, () -> Item.drain(samples, out));
    }

    static <E> void move(Channel<E> from, Channel<E> conflated) {
        E element = from.tryReceive();
        if (element != null) {
            conflated.trySend(element);
        }
    }

    @Generator
    static <T extends @Nullable Object> void chunked(Flow<T> upstream, int size, Duration time, Emitter<List<T>> out)
            throws Throwable {
        Channel<Item<T>> channel = Item.buffer(Math.min(size, MOST_AHEAD), coroutineContext());
        Feed.from(upstream, channel, () -> {
            for (Item<T> first : channel.each()) {
                List<T> chunk = new Leftovers.Chunk<>();
                chunk.add(first.value());
                try {
                    withTimeoutOrNull(time, () -> fill(chunk, size, channel));
                } catch (CancellationException leaving) {
                    Leftovers.discard(coroutineContext(), chunk);
                    throw leaving;
                }
                out.emit(chunk);
            }
        });
    }

    @Suspend
    static <T extends @Nullable Object> List<T> fill(List<T> chunk, int size, Channel<Item<T>> channel) {
        while (chunk.size() < size) {
            Item<T> item = channel.receiveOrNull();
            if (item == null) {
                break;
            }
            chunk.add(item.value());
        }
        return chunk;
    }

    /** The upstream is a child of the job that reads it, so one job must last through all the waits. */
    @Generator
    static <T extends @Nullable Object> void timeout(Flow<T> upstream, Duration limit, Emitter<T> out) {
        CoroutineDispatcher clock =
                coroutineContext().get(ContinuationInterceptor.KEY) instanceof CoroutineDispatcher own
                        ? own
                        : Dispatchers.DEFAULT;
        Watch watch = new Watch(clock, limit);
        List<T> justInTime = new ArrayList<>();
        try {
            coroutineScope(scope -> {
                upstream.read(cursor -> {
                    while (watch.hasNext(cursor, scope.job())) {
                        if (watch.hasExpired) {
                            justInTime.add(cursor.next());
                            throw new TimedOutException(limit);
                        }
                        out.emit(cursor.next());
                    }
                });
            });
        } catch (Throwable thrown) {
            try {
                for (T element : justInTime) {
                    out.emit(element);
                }
            } catch (CancellationException leaving) {
                // The consumer never meets the limit, but must hear of a clean-up that failed.
                Stream.of(thrown.getSuppressed()).forEach(leaving::addSuppressed);
                throw leaving;
            }
            if (!watch.hasExpired || !Cancellations.areAllOf(thrown)) {
                throw thrown;
            }
            ensureActive();
            throw new TimedOutException(limit);
        }
    }

    record Expiry(Duration limit, Job reader, AtomicBoolean isDecided) implements TimeLimit {
        @Override
        public void run() {
            if (!isDecided.getAndSet(true)) {
                reader.cancel();
            }
        }

        @Override
        public CoroutineContext context() {
            return reader;
        }
    }

    /** Of the end of a wait and its timer, one wins. */
    static final class Watch {
        final CoroutineDispatcher clock;
        final Duration limit;
        boolean hasExpired;

        Watch(CoroutineDispatcher clock, Duration limit) {
            this.clock = clock;
            this.limit = limit;
        }

        @Suspend
        boolean hasNext(Cursor<?> cursor, Job reader) {
            AtomicBoolean isDecided = new AtomicBoolean();
            Registration timer = clock.schedule(limit, new Expiry(limit, reader, isDecided));
            try {
                return cursor.hasNext();
            } finally {
                hasExpired = isDecided.getAndSet(true);
                timer.dispose();
            }
        }
    }
}
