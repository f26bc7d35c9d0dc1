package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;

import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Generator;
import dev.fermata.benchmarks.peers.KotlinFlows;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.flow.FlowCoroutines;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kotlinx.coroutines.flow.FlowCollector;
import reactor.core.publisher.Flux;

/** Shows each library twenty other classes of each kind of lambda, and four generators, as an application would have. */
final class OtherFlows {
    private static final int CLASSES = 20;
    private static final int ROUNDS = 10;
    private static final int COUNT = 200;

    private OtherFlows() {}

    @Generator
    static void down(Emitter<Integer> out) {
        for (int i = COUNT; i > 0; i--) {
            out.emit(i);
        }
    }

    @Generator
    static void squares(Emitter<Integer> out) {
        for (int i = 0; i < COUNT; i++) {
            out.emit(i * i);
        }
    }

    @Generator
    static void pausing(Emitter<Integer> out) {
        for (int i = 0; i < COUNT; i++) {
            yieldNow();
            out.emit(i);
        }
    }

    @Generator
    static void twice(Emitter<Integer> out) {
        for (int i = 0; i < COUNT; i += 2) {
            out.emit(i);
            out.emit(i);
        }
    }

    static void run() throws Throwable {
        List<Flow<Integer>> sources = List.of(
                OtherFlowsCoroutines.down(),
                OtherFlowsCoroutines.squares(),
                OtherFlowsCoroutines.pausing(),
                OtherFlowsCoroutines.twice(),
                Flow.from(Collections.nCopies(COUNT, 1)));
        for (int i = 0; i < CLASSES; i++) {
            SuspendFunction<Integer, Integer, ?> map = distinct(SuspendFunction.class, "apply", n -> n + 1);
            SuspendFunction<Integer, Boolean, ?> filter = distinct(SuspendFunction.class, "apply", n -> n % 5 != 0);
            SuspendFunction<Integer, Flow<Integer>, ?> flat = distinct(SuspendFunction.class, "apply", Flow::of);
            SuspendConsumer<Integer, RuntimeException> action = distinct(SuspendConsumer.class, "accept", n -> {});
            Function<Integer, Integer> fluxMap = distinct(Function.class, "apply", n -> n + 1);
            Predicate<Integer> fluxFilter = distinct(Predicate.class, "test", n -> n % 5 != 0);
            Function<Integer, Flux<Integer>> fluxFlat = distinct(Function.class, "apply", n -> Flux.just(n, n));
            Consumer<Integer> fluxAction = distinct(Consumer.class, "accept", n -> {});
            FlowCollector<Integer> collector = distinct(FlowCollector.class, "emit", KotlinFlows.getIgnoring());
            for (int round = 0; round < ROUNDS; round++) {
                Flow<Integer> flow =
                        sources.get(round % sources.size()).map(map).filter(filter);
                runBlocking(FlowCoroutines.collect(flow, action));
                runBlocking(FlowCoroutines.collect(flow.flatMap(flat).map(map).buffer(8), action));
                runBlocking(FlowCoroutines.collect(flow.flatMap(flat), action));
                runBlocking(FlowCoroutines.collect(flow.mapConcurrent(4, map), action));
                Flux<Integer> flux = Flux.range(0, COUNT).hide().map(fluxMap).filter(fluxFilter);
                flux.subscribe(fluxAction);
                flux.concatMap(fluxFlat).map(fluxMap).subscribe(fluxAction);
                flux.flatMapSequential(fluxFlat, 4).subscribe(fluxAction);
                KotlinFlows.others(round, COUNT, collector);
            }
        }
    }

    /** A lambda of a new class, which forwards to {@code code}. */
    @SuppressWarnings("unchecked")
    private static <I> I distinct(Class<?> type, String name, I code) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle method = lookup.unreflect(Stream.of(type.getMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow());
        MethodType erased = method.type().dropParameterTypes(0, 1);
        return (I)
                LambdaMetafactory.metafactory(lookup, name, MethodType.methodType(type, type), erased, method, erased)
                        .getTarget()
                        .invoke(code);
    }
}
