package dev.fermata.flow;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.coroutineContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.annotation.Generator;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Leftovers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow.Publisher;
import java.util.concurrent.Flow.Subscriber;
import java.util.concurrent.Flow.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * Reads a publisher. It requests one element each time the consumer asks for one. The generator makes every call on the
 * subscription, so they are serial; only one that comes after it has left is cancelled by whoever brings it.
 */
final class Subscribing<T> implements Subscriber<T> {
    final CompletableFuture<@Nullable Subscription> subscription = new CompletableFuture<>();
    final Channel<T> elements;
    volatile boolean hasEnded;
    private final CoroutineContext context;

    Subscribing(CoroutineContext context) {
        this.context = context;
        this.elements = Sources.channel(1, context);
    }

    @Generator
    static <T> void read(Publisher<? extends T> publisher, Emitter<T> out) throws Throwable {
        Subscribing<T> subscriber = new Subscribing<>(coroutineContext());
        publisher.subscribe(subscriber);
        subscriber.emitTo(out);
    }

    @Generator
    void emitTo(Emitter<T> out) throws Throwable {
        try {
            Subscription source = await(subscription.copy());
            request(source);
            for (T element : elements.each()) {
                out.emit(element);
                request(source);
            }
        } catch (Throwable thrown) {
            subscription.complete(null);
            Subscription source = subscription.getNow(null);
            // First, as some publishers answer a cancellation with an error that tells no one anything.
            Feed.abandon(elements, thrown, null);
            if (source != null && !hasEnded) {
                source.cancel();
            }
            throw thrown;
        }
    }

    void request(@Nullable Subscription source) {
        if (source != null && !hasEnded) {
            source.request(1);
        }
    }

    @Override
    public void onSubscribe(Subscription given) {
        if (!subscription.complete(requireNonNull(given, "subscription"))) {
            given.cancel();
        }
    }

    @Override
    public void onNext(T element) {
        if (!elements.trySend(requireNonNull(element, "element"))) {
            Leftovers.discard(context, element);
            elements.close(new IllegalStateException("The publisher sent more elements than were requested"));
        }
    }

    @Override
    public void onError(Throwable failure) {
        requireNonNull(failure, "failure");
        hasEnded = true;
        elements.close(failure);
        subscription.complete(null);
    }

    @Override
    public void onComplete() {
        hasEnded = true;
        elements.close();
        subscription.complete(null);
    }
}
