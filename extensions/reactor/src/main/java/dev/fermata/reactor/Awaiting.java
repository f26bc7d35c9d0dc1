package dev.fermata.reactor;

import static dev.fermata.Coroutines.coroutineContext;

import dev.fermata.CancellableContinuation;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.annotation.Generator;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.Exceptions;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/** How a coroutine subscribes, with its context. */
final class Awaiting<T> extends BaseSubscriber<T> {
    private final CancellableContinuation<@Nullable T> waiter;
    private final Context context;
    private boolean hasValue;

    private Awaiting(CancellableContinuation<@Nullable T> waiter) {
        this.waiter = waiter;
        this.context = ReactorContext.in(waiter.context());
    }

    static <T> void subscribe(Mono<T> mono, CancellableContinuation<@Nullable T> waiter) {
        Awaiting<T> subscriber = new Awaiting<>(waiter);
        waiter.invokeOnCancellation(cause -> subscriber.dispose());
        // Only this overload applies Hooks.onLastOperator.
        mono.subscribe((org.reactivestreams.Subscriber<T>) subscriber);
    }

    @Generator
    static <T> void read(org.reactivestreams.Publisher<? extends T> publisher, Emitter<T> out) {
        Flux<T> inContext = Flux.<T>from(publisher).contextWrite(ReactorContext.in(coroutineContext()));
        out.emitAll(Flow.from(JdkFlowAdapter.publisherToFlowPublisher(inContext.onErrorMap(Exceptions::unwrap))));
    }

    @Override
    public Context currentContext() {
        return context;
    }

    @Override
    protected void hookOnNext(T value) {
        hasValue = true;
        waiter.resume(value, late -> Operators.onDiscard(late, context));
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that the waiter takes null.
    protected void hookOnComplete() {
        if (!hasValue) {
            waiter.resume(null);
        }
    }

    @Override
    protected void hookOnError(Throwable error) {
        Throwable failure = Exceptions.unwrap(error);
        if (hasValue || !waiter.isActive()) {
            Operators.onErrorDropped(failure, context);
        } else {
            waiter.resumeWithException(
                    failure instanceof CancellationException other ? new CancelledElsewhereException(other) : failure);
        }
    }
}
