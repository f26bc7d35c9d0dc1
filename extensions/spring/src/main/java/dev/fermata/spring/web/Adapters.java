package dev.fermata.spring.web;

import static dev.fermata.reactor.Reactive.awaitMono;

import dev.fermata.Block;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.Flow;
import dev.fermata.reactor.Reactive;
import dev.fermata.spring.release.SpringInternals;
import dev.fermata.spring.threads.TransactionGuard;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ReactiveTypeDescriptor;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/** Tells Spring that a {@code Block} is one value that comes later, and a {@code Flow} many. */
public final class Adapters implements BeanPostProcessor {
    /** The key in Reactor's context of the dispatcher for a request. */
    static final Object DISPATCHER = new Object();

    /** For the auto-configuration. Transactions, scheduling and events all ask the shared registry. */
    public Adapters() {
        addTo(ReactiveAdapterRegistry.getSharedInstance());
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof ReactiveAdapterRegistry registry) {
            addTo(registry);
        }
        return bean;
    }

    private static synchronized void addTo(ReactiveAdapterRegistry registry) {
        if (registry.getAdapter(Flow.class) != null) {
            return;
        }
        registry.registerReactiveType(
                ReactiveTypeDescriptor.singleOptionalValue(Block.class, () -> AdaptersCoroutines.valueOf(Mono.empty())),
                block -> monoOf((Block<?, ?>) block),
                Adapters::blockOf);
        registry.registerReactiveType(
                ReactiveTypeDescriptor.multiValue(Flow.class, Flow::of),
                flow -> fluxOf((Flow<?>) flow),
                Reactive::flow);
    }

    /** {@code Mono.from} would cancel at the first element, and a transaction would take that for a reason to roll back. */
    private static Block<?, ?> blockOf(Publisher<?> publisher) {
        Publisher<?> whole = SpringInternals.FLAT_MAP.isPresent() ? ClientBlocks.corrected(publisher) : publisher;
        return AdaptersCoroutines.valueOf(Flux.from(whole).singleOrEmpty());
    }

    @Suspend
    static @Nullable Object valueOf(Mono<?> mono) {
        return awaitMono(mono);
    }

    static <T> Mono<T> monoOf(Block<? extends @Nullable T, ?> block) {
        return Mono.deferContextual(context -> Reactive.<T>mono(settingIn(context), block));
    }

    static <T> Flux<T> fluxOf(Flow<T> flow) {
        return Flux.deferContextual(context -> Reactive.flux(settingIn(context), flow));
    }

    /** No one waits for a listener's block, so it is no part of the JDBC transaction that has published the event. */
    private static CoroutineContext settingIn(ContextView context) {
        CoroutineContext elsewhere = TransactionSynchronizationManager.isActualTransactionActive()
                ? Dispatchers.BLOCKING
                : CoroutineContext.EMPTY;
        return TransactionGuard.NONE.plus(
                context.<CoroutineContext>getOrEmpty(DISPATCHER).orElse(elsewhere));
    }
}
