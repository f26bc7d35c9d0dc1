package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.coroutineScope;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.Job;
import dev.fermata.Semaphore;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * {@code mapConcurrent}. A permit is taken before an element is asked for, and given back when its result is emitted,
 * which bounds the calls that run and the results that wait together.
 */
final class Concurrently {
    private Concurrently() {}

    /** One call of the function. Its coroutine writes the fields, and others read them once that has completed. */
    static final class Call<R extends @Nullable Object> {
        /** What would be lost if the flow ended now: the argument until the call begins, and then its result. */
        @Nullable
        Object owned;

        @Nullable
        Item<R> result;

        @Nullable
        Job job;

        Call(@Nullable Object argument) {
            owned = argument;
        }
    }

    @Generator
    static <T extends @Nullable Object, R extends @Nullable Object> void map(
            Flow<T> upstream,
            int limit,
            boolean keepsOrder,
            SuspendFunction<? super T, ? extends R, ?> function,
            Emitter<R> out)
            throws Throwable {
        CoroutineContext context = coroutineContext();
        Semaphore permits = new Semaphore(limit);
        Channel<Call<R>> calls = Channel.unlimited(call -> Leftovers.discard(context, call.owned));
        AtomicReference<@Nullable Call<R>> inHand = new AtomicReference<>();
        try {
            Feed.run(calls, CoroutineContext.EMPTY, () -> start(upstream, permits, keepsOrder, function, calls), () -> {
                for (Call<R> call : calls.each()) {
                    join(call, inHand);
                    Item<R> result = call.result;
                    if (result != null) {
                        permits.release();
                        out.emit(result.value());
                        continue;
                    }
                    // The writer is failing, or being cancelled. In order, no result may follow the gap.
                    Leftovers.discard(context, call.owned);
                    if (keepsOrder) {
                        discardRest(calls, inHand);
                    }
                }
            });
        } finally {
            Call<R> abandoned = inHand.get();
            if (abandoned != null) {
                Leftovers.discard(context, abandoned.owned);
            }
        }
    }

    /** If the wait is cancelled, the call stays in {@code inHand}, so that what it owns can be discarded. */
    @Suspend
    static <R extends @Nullable Object> void join(Call<R> call, AtomicReference<@Nullable Call<R>> inHand) {
        inHand.setPlain(call);
        requireNonNull(call.job).join();
        inHand.setPlain(null);
    }

    @Suspend
    static <R extends @Nullable Object> void discardRest(
            Channel<Call<R>> calls, AtomicReference<@Nullable Call<R>> inHand) {
        for (Call<R> call : calls.each()) {
            join(call, inHand);
            Leftovers.discard(coroutineContext(), call.owned);
        }
    }

    /** A failure of the upstream waits for the calls that have begun; one of a call cancels the others at once. */
    @Suspend
    static <T extends @Nullable Object, R extends @Nullable Object> void start(
            Flow<T> upstream,
            Semaphore permits,
            boolean keepsOrder,
            SuspendFunction<? super T, ? extends R, ?> function,
            Channel<Call<R>> calls)
            throws Throwable {
        AtomicReference<@Nullable Throwable> upstreamFailure = new AtomicReference<>();
        AtomicBoolean hasGap = new AtomicBoolean();
        try {
            coroutineScope(scope -> {
                try {
                    permits.acquire();
                    for (T element : upstream.each()) {
                        Call<R> call = new Call<>(element);
                        Job job = scope.launch(() -> {
                            call.owned = null;
                            R result = function.apply(element);
                            call.owned = result;
                            call.result = new Item<>(result, 0);
                        });
                        call.job = job;
                        if (keepsOrder) {
                            calls.trySend(call);
                        }
                        job.invokeOnCompletion(cause -> {
                            if (call.result == null) {
                                hasGap.set(true);
                                scope.job().cancel();
                            }
                            if (!keepsOrder) {
                                calls.trySend(call);
                            }
                        });
                        permits.acquire();
                    }
                } catch (Throwable failure) {
                    if (!scope.job().isActive()) {
                        throw failure;
                    }
                    upstreamFailure.set(failure);
                }
            });
        } catch (Throwable first) {
            Throwable unreached = upstreamFailure.get();
            if (unreached != null && unreached != first) {
                Leftovers.report(coroutineContext(), unreached);
            }
            throw first;
        }
        Throwable failure = upstreamFailure.get();
        if (failure != null) {
            throw failure;
        }
        if (hasGap.get()) {
            throw new CancellationException("A call in mapConcurrent was cancelled");
        }
    }
}
