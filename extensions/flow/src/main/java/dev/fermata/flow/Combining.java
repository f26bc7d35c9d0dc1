package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.select;
import static dev.fermata.Coroutines.together;

import dev.fermata.Channel;
import dev.fermata.Clause;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.SuspendFunction;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Cancellations;
import dev.fermata.flow.internal.Leftovers;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The operators whose upstreams run beside the consumer. Each holds at most one element of each, or its buffer. */
final class Combining {
    private Combining() {}

    @Generator
    static <T extends @Nullable Object> void buffer(Flow<T> upstream, int capacity, Emitter<T> out) throws Throwable {
        Channel<Item<T>> channel = Item.buffer(capacity, coroutineContext());
        Feed.from(upstream, channel, () -> Item.drain(channel, out));
    }

    @Generator
    static <T extends @Nullable Object> void conflate(Flow<T> upstream, Emitter<T> out) throws Throwable {
        Channel<Item<T>> channel = Item.latest(coroutineContext());
        Feed.from(upstream, channel, () -> Item.drain(channel, out));
    }

    @Generator
    static <T extends @Nullable Object> void merge(List<? extends Flow<? extends T>> flows, Emitter<T> out)
            throws Throwable {
        Channel<Item<T>> channel = Item.buffer(0, coroutineContext());
        Feed.run(channel, CoroutineContext.EMPTY, () -> pumpAll(flows, channel), () -> Item.drain(channel, out));
    }

    @Suspend
    static <T extends @Nullable Object> void pumpAll(
            List<? extends Flow<? extends T>> flows, Channel<Item<T>> channel) {
        SuspendRunnable<?>[] pumps = new SuspendRunnable<?>[flows.size()];
        for (int i = 0; i < pumps.length; i++) {
            int source = i;
            pumps[i] = () -> Item.<T>pump(flows.get(source), source, channel);
        }
        together(pumps);
    }

    @Generator
    @SuppressWarnings("unchecked") // Each item has the type of its source.
    static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> void combineLatest(
            Flow<A> left,
            Flow<B> right,
            SuspendBiFunction<? super A, ? super B, ? extends R, ?> combine,
            Emitter<R> out)
            throws Throwable {
        Channel<Item<@Nullable Object>> channel = Item.buffer(0, coroutineContext());
        List<Flow<?>> both = List.of(left, right);
        Feed.run(channel, CoroutineContext.EMPTY, () -> Combining.<@Nullable Object>pumpAll(both, channel), () -> {
            Item<?>[] latest = new Item<?>[2];
            // Until both have one, the function has been given none.
            Item<?> unused = null;
            try {
                for (Item<?> item : channel.each()) {
                    latest[item.source()] = item;
                    if (latest[0] != null && latest[1] != null) {
                        unused = null;
                        out.emit(combine.apply((A) latest[0].value(), (B) latest[1].value()));
                        continue;
                    }
                    if (unused != null) {
                        unused.discard(coroutineContext());
                    }
                    unused = item;
                }
            } finally {
                if (unused != null) {
                    unused.discard(coroutineContext());
                }
            }
        });
    }

    @Generator
    static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> void zip(
            Flow<A> left,
            Flow<B> right,
            SuspendBiFunction<? super A, ? super B, ? extends R, ?> combine,
            Emitter<R> out)
            throws Throwable {
        Channel<Item<A>> lefts = Item.buffer(0, coroutineContext());
        Channel<Item<B>> rights = Item.buffer(0, coroutineContext());
        Feed.from(left, lefts, () -> Feed.from(right, rights, () -> pair(lefts, rights, combine, out)));
    }

    /** It waits for both at once, so that the end or failure of one is not held up by the other. */
    @Suspend
    static <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> void pair(
            Channel<Item<A>> lefts,
            Channel<Item<B>> rights,
            SuspendBiFunction<? super A, ? super B, ? extends R, ?> combine,
            Emitter<R> out)
            throws Throwable {
        Clause<Pair<A, B>, RuntimeException> leftFirst =
                Clause.onReceiveOrNull(lefts, left -> new Pair<>(left, left == null ? null : partner(left, rights)));
        Clause<Pair<A, B>, RuntimeException> rightFirst = Clause.onReceiveOrNull(
                rights, right -> new Pair<>(right == null ? null : partner(right, lefts), right));
        while (true) {
            Pair<A, B> pair = select(leftFirst, rightFirst);
            Item<A> left = pair.left();
            Item<B> right = pair.right();
            if (left == null || right == null) {
                return;
            }
            out.emit(combine.apply(left.value(), right.value()));
        }
    }

    record Pair<A extends @Nullable Object, B extends @Nullable Object>(
            @Nullable Item<A> left, @Nullable Item<B> right) {}

    /** Waits for the element that goes with {@code held}, which is discarded if none comes. */
    @Suspend
    static <T extends @Nullable Object> @Nullable Item<T> partner(Item<?> held, Channel<Item<T>> others) {
        Item<T> partner = null;
        try {
            partner = others.receiveOrNull();
            return partner;
        } finally {
            if (partner == null) {
                held.discard(coroutineContext());
            }
        }
    }

    @Generator
    static <T extends @Nullable Object, R extends @Nullable Object> void switchMap(
            Flow<T> upstream, SuspendFunction<? super T, ? extends Flow<? extends R>, ?> function, Emitter<R> out)
            throws Throwable {
        Channel<Item<R>> channel = Item.buffer(0, coroutineContext());
        Feed.run(
                channel,
                CoroutineContext.EMPTY,
                () -> follow(upstream, function, channel),
                () -> Item.drain(channel, out));
    }

    @Suspend
    static <T extends @Nullable Object, R extends @Nullable Object> void follow(
            Flow<T> upstream,
            SuspendFunction<? super T, ? extends Flow<? extends R>, ?> function,
            Channel<Item<R>> channel)
            throws Throwable {
        coroutineScope(scope -> {
            Deferred<Boolean, Throwable> current = null;
            for (T element : upstream.each()) {
                if (current != null) {
                    try {
                        current.cancelAndJoin();
                    } catch (CancellationException leaving) {
                        Leftovers.discard(coroutineContext(), element);
                        throw leaving;
                    }
                }
                current = scope.async(CoroutineContext.EMPTY, CoroutineStart.UNDISPATCHED, () -> {
                    try {
                        Item.<R>pump(function.apply(element), 0, channel);
                    } catch (Throwable thrown) {
                        if (Cancellations.areAllOf(thrown)) {
                            ensureActive();
                        }
                        throw thrown;
                    }
                    return true;
                });
            }
            if (current != null) {
                current.await();
            }
        });
    }
}
