package dev.fermata.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
import dev.fermata.linkage.InPlace;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow.Subscriber;
import java.util.concurrent.Flow.Subscription;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One subscription to a flow. A coroutine makes every signal after {@code onSubscribe}, so they are serial. It fetches an
 * element before it waits for demand, so that the end or a failure is signalled without any.
 */
final class Publishing<T> implements Subscription {
    final AtomicLong demand = new AtomicLong();
    final Channel<Boolean> requested = Channel.conflated();

    /** Completed when the subscriber wants no more: with null, or with the error that its request deserves. */
    private final CompletableFuture<@Nullable Throwable> stop = new CompletableFuture<>();

    /** Null once no signal may follow. */
    volatile @Nullable Subscriber<? super T> subscriber;

    private Publishing(Subscriber<? super T> subscriber) {
        this.subscriber = subscriber;
    }

    static <T> void subscribe(
            Flow<? extends @Nullable T> flow, CoroutineContext context, Subscriber<? super T> subscriber) {
        Publishing<T> subscription = new Publishing<>(requireNonNull(subscriber, "subscriber"));
        subscriber.onSubscribe(subscription);
        if (subscription.stop.isDone()) {
            subscription.end(context, new CancellationException());
            return;
        }
        // An unconfined flow runs within start, so a cancel must reach it before that.
        Job job = CoroutineScope.open(context)
                .async(CoroutineContext.EMPTY, CoroutineStart.LAZY, PublishingCoroutines.deliver(subscription, flow));
        job.invokeOnCompletion(cause -> subscription.end(context, cause));
        CompletableFuture<?> unused = subscription.stop.thenRun(job::cancel);
        InPlace.atOnce(job::start);
    }

    @Suspend
    void deliver(Flow<? extends @Nullable T> flow) {
        flow.read(cursor -> {
            while (subscriber != null && cursor.hasNext()) {
                while (demand.get() == 0) {
                    requested.receive();
                }
                Subscriber<? super T> current = subscriber;
                if (current == null) {
                    break;
                }
                T element = requireNonNull(cursor.next(), "The flow emitted null, which a Publisher may not pass on");
                demand.updateAndGet(left -> left == Long.MAX_VALUE ? left : left - 1);
                try {
                    current.onNext(element);
                } catch (Throwable failure) {
                    subscriber = null; // Rule 2.13: that counts as cancelling.
                    throw failure;
                }
            }
        });
    }

    private void end(CoroutineContext context, @Nullable Throwable cause) {
        Subscriber<? super T> last = subscriber;
        subscriber = null;
        Throwable misuse = stop.getNow(null);
        if ((last == null || misuse != null) && cause != null && !(cause instanceof CancellationException)) {
            Leftovers.report(context, cause);
        }
        if (last == null) {
            return;
        }
        if (misuse == null && cause == null) {
            last.onComplete();
        } else {
            last.onError(misuse != null ? misuse : cause);
        }
    }

    @Override
    public void request(long count) {
        if (count <= 0 || demand.get() == 0) {
            InPlace.requireStack();
        }
        if (count <= 0) {
            stop.complete(
                    new IllegalArgumentException("Rule 3.9 forbids a non-positive subscription request: " + count));
        } else if (demand.getAndUpdate(left -> left + count < 0 ? Long.MAX_VALUE : left + count) == 0) {
            InPlace.atOnce(() -> requested.trySend(true));
        }
    }

    @Override
    public void cancel() {
        InPlace.requireStack();
        subscriber = null;
        stop.complete(null);
    }
}
