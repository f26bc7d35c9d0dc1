package dev.fermata.reactor;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.reactor.Reactive.awaitMono;
import static dev.fermata.reactor.Reactive.context;
import static dev.fermata.reactor.Reactive.dispatcher;
import static dev.fermata.reactor.Reactive.flow;
import static dev.fermata.reactor.Reactive.flux;
import static dev.fermata.reactor.Reactive.mono;
import static dev.fermata.reactor.Reactive.reactorContext;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.Intrinsics;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import io.micrometer.context.ContextRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.CoreSubscriber;
import reactor.core.Disposable;
import reactor.core.Exceptions;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;
import reactor.util.context.Context;

@ExtendWith(FermataExtension.class)
class ReactiveTest {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();
    private static final Mono<String> WHO =
            Mono.deferContextual(values -> Mono.just(values.getOrDefault("user", "nobody")));

    final List<Object> log = new CopyOnWriteArrayList<>();

    @Test
    void theExampleInTheJavadocGreets() {
        Greeter greeter = new Greeter(id -> Mono.just("user " + id).delayElement(ofMillis(1)));
        Mono<String> greeting = mono(GreeterCoroutines.greet(greeter, 7));
        assertEquals("Hello, user 7", greeting.block());
    }

    @BeforeAll
    static void register() {
        ContextRegistry.getInstance().registerThreadLocalAccessor("user", USER);
    }

    @Test
    @Suspend
    void aMonoGivesItsValueOrNullOrItsFailureUnwrapped() {
        assertEquals(1, awaitMono(Mono.just(1).delayElement(ofMillis(1))));
        assertNull(awaitMono(Mono.empty()));
        IOException failure = new IOException();
        assertSame(failure, assertFails(IOException.class, () -> awaitMono(Mono.error(Exceptions.propagate(failure)))));
        assertFails(CancelledElsewhereException.class, () -> awaitMono(Mono.error(new CancellationException())));
    }

    @Suspend
    static String after(long millis, String value) throws IOException {
        delay(millis);
        if ("fail".equals(value)) {
            throw new IOException();
        }
        return value;
    }

    @Test
    void aBlockIsAColdMono() {
        Mono<String> value = mono(ReactiveTestCoroutines.after(1, "a"));
        assertEquals("aa", value.zipWith(value, String::concat).block());
        assertEquals(
                false, mono(ReactiveTestCoroutines.after(0, null)).hasElement().block());
        Mono<String> failing = mono(ReactiveTestCoroutines.after(1, "fail"));
        assertEquals("seen", failing.onErrorReturn(IOException.class, "seen").block());
    }

    @Suspend
    String stubborn(Mono<?> never, boolean fails) throws IOException {
        try {
            awaitMono(never);
        } catch (CancellationException e) {
            log.add("cancelled");
        }
        return nonCancellable(() -> after(0, fails ? "fail" : "late"));
    }

    @Test
    void cancellationCrossesTwiceAndWhatComesLateIsNotLost() {
        VirtualTime time = new VirtualTime();
        Mono<?> never = Mono.never().doOnCancel(() -> log.add("unsubscribed"));
        Consumer<Throwable> dropped = failure -> log.add(failure.getClass());
        for (boolean fails : List.of(false, true)) {
            Disposable subscription = mono(time, ReactiveTestCoroutines.stubborn(this, never, fails))
                    .doOnDiscard(String.class, log::add)
                    .contextWrite(Context.of("reactor.onErrorDropped.local", dropped))
                    .subscribe();
            time.runCurrent();
            subscription.dispose();
            time.runCurrent();
        }
        assertEquals(List.of("unsubscribed", "cancelled", "late", "unsubscribed", "cancelled", IOException.class), log);
    }

    @Test
    void aValueThatLosesToCancellationIsDiscarded() {
        AtomicReference<CoreSubscriber<? super String>> source = new AtomicReference<>();
        Mono<String> deaf = new Mono<>() {
            @Override
            public void subscribe(CoreSubscriber<? super String> subscriber) {
                source.set(subscriber);
                subscriber.onSubscribe(Operators.emptySubscription());
            }
        };
        mono(ReactiveCoroutines.awaitMono(deaf))
                .doOnDiscard(String.class, log::add)
                .subscribe()
                .dispose();
        source.get().onNext("late");
        assertEquals(List.of("late"), log);
    }

    @Suspend
    static String everyone() {
        return coroutineScope(scope -> {
            var child = scope.async(Dispatchers.DEFAULT, () -> USER.get() + " " + awaitMono(WHO));
            String other =
                    withContext(context(reactorContext().put("user", "bob")), () -> USER.get() + " " + awaitMono(WHO));
            delay(1);
            return USER.get() + " " + flow(WHO.flux()).first() + " " + child.await() + " " + other;
        });
    }

    @Test
    void theContextAndItsThreadLocalsReachChildrenAndWhatTheyWaitFor() {
        assertEquals(
                "ada ada ada ada bob bob",
                mono(ReactiveTestCoroutines.everyone())
                        .contextWrite(Context.of("user", "ada"))
                        .block());
        assertNull(USER.get());
    }

    @Suspend
    static String userAfter(Mono<?> signal) {
        awaitMono(signal);
        return String.valueOf(USER.get());
    }

    @Test
    void aRequestThatResumesAnotherLendsItNothing() {
        Sinks.Empty<Void> signal = Sinks.empty();
        mono(ReactiveTestCoroutines.userAfter(signal.asMono())).subscribe(log::add);
        USER.set("intruder");
        signal.emitEmpty(Sinks.EmitFailureHandler.FAIL_FAST);
        log.add(USER.get());
        USER.remove();
        assertEquals(List.of("null", "intruder"), log);
    }

    @Generator
    void names(Emitter<String> out) {
        try {
            for (int i = 1; ; i++) {
                out.emit(awaitMono(WHO) + i);
            }
        } finally {
            log.add("closed");
        }
    }

    @Test
    void aFluxHonoursDemandAndDiscardsWhatIsLeft() {
        Disposable subscription = flux(ReactiveTestCoroutines.names(this))
                .doOnDiscard(String.class, left -> log.add("discarded " + left))
                .contextWrite(Context.of("user", "ada"))
                .subscribeWith(new BaseSubscriber<String>() {
                    @Override
                    protected void hookOnSubscribe(org.reactivestreams.Subscription given) {
                        request(2);
                    }

                    @Override
                    protected void hookOnNext(String value) {
                        log.add(value);
                    }
                });
        subscription.dispose();
        assertEquals(List.of("ada1", "ada2", "discarded ada3", "closed"), log);
    }

    @Test
    @Suspend
    void aFlowRequestsOneAtATimeAndCancels() {
        Flux<Integer> source = Flux.range(1, 100).doOnRequest(log::add).doOnCancel(() -> log.add("cancel"));
        assertEquals(List.of(1, 2), flow(source).take(2).toList());
        assertEquals(List.of(1L, 1L, "cancel"), log);
        assertFails(IOException.class, () -> flow(Flux.error(new IOException())).toList());
    }

    @Test
    @Suspend
    void aSchedulerIsADispatcher() {
        Scheduler scheduler = Schedulers.newSingle("own");
        Function<Continuation<String>, Object> thread =
                unused -> Thread.currentThread().getName();
        String name = withContext(dispatcher(scheduler), () -> {
            delay(0);
            return Intrinsics.<String>suspendCoroutineUninterceptedOrReturn(thread);
        });
        assertTrue(name.startsWith("own"), name);
        scheduler.dispose();
        assertFails(CancellationException.class, () -> withContext(dispatcher(scheduler), () -> 1));
    }

    @Suspend
    static int one() {
        return coroutineScope(scope -> scope.async(() -> 1).await());
    }

    @Suspend
    static int blockOnOthers() {
        return Reactive.mono(ReactiveTestCoroutines.one()).block()
                + Reactive.flux(Flow.of(2, 3)).toStream(1).reduce(0, Integer::sum);
    }

    @Test
    void aBlockingFacadeWorksUnderAnUnconfinedCoroutine() {
        assertEquals(6, Reactive.mono(ReactiveTestCoroutines.blockOnOthers()).block());
    }

    @Generator
    static void searchInVain(CountDownLatch began, CountDownLatch ended, Emitter<Long> out) {
        began.countDown();
        try {
            while (true) {
                ensureActive();
            }
        } finally {
            ended.countDown();
        }
    }

    @Test
    void aCancelReachesAFlowThatHasYetToSuspend() throws InterruptedException {
        CountDownLatch began = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        Disposable subscription = Reactive.flux(ReactiveTestCoroutines.searchInVain(began, ended))
                .subscribeOn(Schedulers.boundedElastic())
                .subscribe();
        began.await();
        subscription.dispose();
        assertTrue(ended.await(1, TimeUnit.MINUTES));
    }

    @Suspend
    static String awaitText() {
        return Reactive.awaitMono(Mono.just("plain"));
    }

    @Test
    void awaitMonoAppliesTheHookForTheLastOperator() {
        Hooks.onLastOperator("test", last -> Mono.<Object>just("hooked"));
        try {
            assertEquals("hooked", runBlocking(ReactiveTestCoroutines.awaitText()));
        } finally {
            Hooks.resetOnLastOperator("test");
        }
    }
}
