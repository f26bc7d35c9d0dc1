package dev.fermata.reactor;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.RootScope;
import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.InPlace;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;

/** Starts a coroutine for each subscriber. {@code Mono.create} would drop a late value, and not discard it. */
final class BlockMono<T> extends Mono<T> {
    private final CoroutineContext context;
    private final Block<? extends @Nullable T, ?> block;

    BlockMono(CoroutineContext context, Block<? extends @Nullable T, ?> block) {
        this.context = context;
        this.block = block;
    }

    @Override
    public void subscribe(CoreSubscriber<? super T> subscriber) {
        RootScope scope = CoroutineScope.open(Subscribing.contextFor(context, subscriber.currentContext()));
        Run<T> run = new Run<>(subscriber, scope.async(CoroutineContext.EMPTY, CoroutineStart.LAZY, block));
        subscriber.onSubscribe(run);
        run.task.invokeOnCompletion(cause -> run.end());
        CleanUpInTransaction open = Subscribing.transactionOf(subscriber.currentContext());
        if (open != null) {
            open.watch(run.task);
        }
        InPlace.atOnce(run.task::start);
    }

    private static final class Run<T> extends Operators.MonoSubscriber<T, T> {
        final Deferred<? extends @Nullable T, ?> task;

        Run(CoreSubscriber<? super T> subscriber, Deferred<? extends @Nullable T, ?> task) {
            super(subscriber);
            this.task = task;
        }

        @Override
        public void cancel() {
            super.cancel();
            task.cancel();
        }

        /** The future of a completed task has its value even if it was cancelled, and its failure unwrapped. */
        void end() {
            CompletableFuture<?> unused = task.asFuture().whenComplete((value, failure) -> {
                try {
                    signal(value, failure);
                } catch (Throwable thrown) {
                    Operators.onErrorDropped(thrown, actual.currentContext());
                }
            });
        }

        private void signal(@Nullable T value, @Nullable Throwable failure) {
            if (value != null) {
                complete(value);
            } else if (!isCancelled() && failure == null) {
                onComplete();
            } else if (!isCancelled()) {
                onError(requireNonNull(failure));
            } else if (failure != null && !(failure instanceof CancellationException)) {
                Operators.onErrorDropped(failure, actual.currentContext());
            }
        }
    }
}
