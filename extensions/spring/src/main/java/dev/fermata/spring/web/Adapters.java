package dev.fermata.spring.web;

import static dev.fermata.reactor.Reactive.awaitMono;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.Flow;
import dev.fermata.reactor.Reactive;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ReactiveTypeDescriptor;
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
                publisher -> AdaptersCoroutines.valueOf(Mono.from(publisher)));
        registry.registerReactiveType(
                ReactiveTypeDescriptor.multiValue(Flow.class, Flow::of),
                flow -> fluxOf((Flow<?>) flow),
                Reactive::flow);
    }

    @Suspend
    static @Nullable Object valueOf(Mono<?> mono) {
        return awaitMono(mono);
    }

    static <T> Mono<T> monoOf(Block<? extends @Nullable T, ?> block) {
        return Mono.deferContextual(context -> Reactive.<T>mono(dispatcherIn(context), block));
    }

    static <T> Flux<T> fluxOf(Flow<T> flow) {
        return Flux.deferContextual(context -> Reactive.flux(dispatcherIn(context), flow));
    }

    private static CoroutineContext dispatcherIn(ContextView context) {
        return context.<CoroutineContext>getOrEmpty(DISPATCHER).orElse(CoroutineContext.EMPTY);
    }
}
