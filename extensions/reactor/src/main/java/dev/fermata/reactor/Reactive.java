package dev.fermata.reactor;

import static dev.fermata.Coroutines.coroutineContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineLocal;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.Flow;
import org.jspecify.annotations.Nullable;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.core.scheduler.Scheduler;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/**
 * Suspending code and flows beside Reactor, for one static import.
 *
 * <pre>{@code
 * @Suspend
 * String greet(long id) {
 *     return "Hello, " + awaitMono(users.nameOf(id));
 * }
 *
 * Mono<String> greeting = mono(GreeterCoroutines.greet(greeter, 7));
 * }</pre>
 *
 * Cancellation, demand and Reactor's {@code Context} cross in both directions. The subscriber's context goes into the
 * coroutine and its children, and from there into what they wait for, so a transaction or a security context holds
 * throughout. The coroutine takes no carried thread-local from the subscribing thread. Each one that is registered with
 * Micrometer's context-propagation begins with its value in that context.
 */
public final class Reactive {
    private Reactive() {}

    /**
     * Subscribes to {@code mono} and waits for it. Its error is thrown unwrapped; javac does not see a checked one.
     * Cancellation ends the wait and cancels the subscription, and a value that comes too late goes to the discard hook in
     * the caller's {@linkplain #reactorContext context}. The caller goes on on its own dispatcher.
     *
     * @param mono what to wait for
     * @param <T> the type of its value
     * @return the value, or null if {@code mono} is empty
     * @throws CancelledElsewhereException if its error is a {@code CancellationException}
     */
    @Suspend
    public static <T> @Nullable T awaitMono(Mono<T> mono) {
        requireNonNull(mono, "mono");
        return Coroutines.<@Nullable T>suspendCancellableCoroutine(waiter -> Awaiting.subscribe(mono, waiter));
    }

    /**
     * {@link #mono(CoroutineContext, Block)} on {@code Dispatchers.UNCONFINED}: like an operator, the call begins on the
     * subscribing thread, and goes on on whichever thread resumes it.
     *
     * @param block the call
     * @param <T> the type of its result
     * @return the mono
     */
    public static <T> Mono<T> mono(Block<? extends @Nullable T, ?> block) {
        return mono(CoroutineContext.EMPTY, block);
    }

    /**
     * A mono that starts {@code block} for each subscriber, and is empty if that gives null. Cancelling the subscription
     * cancels the coroutine. Only the end of a Spring transaction around it waits for its clean-up. A value that it gives all the same goes to the discard
     * hook, and a failure to {@code Hooks.onErrorDropped}.
     *
     * @param context a dispatcher, or other elements
     * @param block the call
     * @param <T> the type of its result
     * @return the mono
     */
    public static <T> Mono<T> mono(CoroutineContext context, Block<? extends @Nullable T, ?> block) {
        return new BlockMono<T>(unconfined(context), requireNonNull(block, "block"));
    }

    /**
     * {@link #flux(CoroutineContext, Flow)} on {@code Dispatchers.UNCONFINED}.
     *
     * @param flow the elements
     * @param <T> their type
     * @return the flux
     */
    public static <T> Flux<T> flux(Flow<T> flow) {
        return flux(CoroutineContext.EMPTY, flow);
    }

    /**
     * A flux that reads {@code flow} for each subscriber, one element ahead of the demand. Cancelling the subscription
     * cancels the flow. An element that is then left, and that no {@code onDiscard} of the flow takes, goes to the discard hook.
     *
     * @param context a dispatcher, or other elements
     * @param flow the elements, none of which may be null
     * @param <T> their type
     * @return the flux
     */
    public static <T> Flux<T> flux(CoroutineContext context, Flow<T> flow) {
        CoroutineContext base = unconfined(context);
        requireNonNull(flow, "flow");
        return Flux.deferContextual(subscribers -> JdkFlowAdapter.flowPublisherToFlux(Subscribing.watched(
                        flow.onDiscard(Object.class, left -> Operators.onDiscard(left, Context.of(subscribers))),
                        subscribers)
                .toPublisher(Subscribing.contextFor(base, subscribers))));
    }

    /**
     * A flow that subscribes to {@code publisher} for each reader, in the reader's context. It requests one element each time
     * the reader wants one, and cancels if the reader leaves. Add {@code buffer} to request ahead.
     *
     * @param publisher a {@code Flux}, or any other publisher
     * @param <T> the type of the elements
     * @return the flow
     */
    public static <T> Flow<T> flow(org.reactivestreams.Publisher<? extends T> publisher) {
        return AwaitingCoroutines.read(requireNonNull(publisher, "publisher"));
    }

    /**
     * A dispatcher that runs coroutines on {@code scheduler}. Timers stay the runtime's own. If the scheduler rejects a
     * coroutine, that is cancelled.
     *
     * @param scheduler such as {@code Schedulers.boundedElastic()}
     * @return the dispatcher, which is worth keeping in a field
     */
    public static CoroutineDispatcher dispatcher(Scheduler scheduler) {
        requireNonNull(scheduler, "scheduler");
        return Dispatchers.from(scheduler::schedule);
    }

    /**
     * The Reactor context of the calling coroutine. It never waits.
     *
     * @return that context, which is empty unless {@link #mono}, {@link #flux} or {@link #context} gave one
     */
    @Suspend
    public static Context reactorContext() {
        return ReactorContext.in(coroutineContext());
    }

    /**
     * A context element that replaces a coroutine's Reactor context, as in
     * {@code withContext(context(reactorContext().put("tenant", id)), () -> work())}.
     *
     * @param values the whole Reactor context
     * @return the element
     */
    public static CoroutineContext context(ContextView values) {
        return ReactorContext.of(Context.of(values));
    }

    private static CoroutineContext unconfined(CoroutineContext context) {
        // The subscribing thread may be in the middle of another request.
        return Dispatchers.UNCONFINED.plus(CoroutineLocal.CLEAN).plus(requireNonNull(context, "context"));
    }
}
