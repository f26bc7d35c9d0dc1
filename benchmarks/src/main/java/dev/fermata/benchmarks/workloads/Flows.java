package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;

import dev.fermata.Dispatchers;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinFlows;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import kotlinx.coroutines.ExecutorsKt;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Streams, for each element of the source. The libraries have first met the code of {@link OtherFlows}. */
@State(Scope.Thread)
@OperationsPerInvocation(Flows.COUNT)
public class Flows {
    static final int COUNT = 10_000;
    private static final int CAPACITY = 64;
    private static final int AT_ONCE = 16;

    @Param({"pipeline", "loop", "hop", "concurrent", "nested"})
    public String variant = "";

    private final ExecutorService other = Executors.newSingleThreadExecutor();
    private final Scheduler otherScheduler = Schedulers.fromExecutor(other);
    private final List<List<Integer>> words = IntStream.range(0, COUNT)
            .mapToObj(i -> Integer.toString(i * 7919).chars().boxed().toList())
            .toList();
    private long expected;

    @Setup
    public void prepare() throws Throwable {
        OtherFlows.run();
        expected = switch (variant) {
            case "pipeline", "loop" ->
                LongStream.range(0, COUNT)
                        .map(i -> i * 3)
                        .filter(i -> i % 2 == 0)
                        .sum();
            case "nested" ->
                words.stream().flatMap(List::stream).mapToLong(c -> c + (c & 7)).sum();
            default -> Expected.sumBelow(COUNT);
        };
    }

    @TearDown
    public void stopThread() {
        other.shutdown();
    }

    @Generator
    static void numbers(int count, Emitter<Integer> out) {
        for (int i = 0; i < count; i++) {
            out.emit(i);
        }
    }

    @Suspend
    static long sum(Flow<Integer> flow) {
        long[] sum = {0};
        flow.collect(n -> sum[0] += n);
        return sum[0];
    }

    @Suspend
    static long loop(Flow<Integer> flow) {
        long sum = 0;
        for (int n : flow.each()) {
            sum += n;
        }
        return sum;
    }

    @Suspend
    static long concurrently(Flow<Integer> flow) {
        return sum(flow.mapConcurrent(AT_ONCE, n -> {
            yieldNow();
            return n;
        }));
    }

    @Benchmark
    public long fermata() {
        Flow<Integer> numbers = FlowsCoroutines.numbers(COUNT);
        return Expected.equal(
                expected,
                runBlocking(
                        switch (variant) {
                            case "pipeline" ->
                                FlowsCoroutines.sum(numbers.map(n -> n * 3).filter(n -> n % 2 == 0));
                            case "loop" ->
                                FlowsCoroutines.loop(numbers.map(n -> n * 3).filter(n -> n % 2 == 0));
                            case "hop" ->
                                FlowsCoroutines.sum(
                                        numbers.runOn(Dispatchers.from(other)).buffer(CAPACITY));
                            case "concurrent" -> FlowsCoroutines.concurrently(numbers);
                            default ->
                                FlowsCoroutines.sum(Flow.from(words)
                                        .flatMap(word -> Flow.from(word).flatMap(c -> Flow.of(c, c & 7))));
                        }));
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(
                expected,
                switch (variant) {
                    case "pipeline" -> KotlinFlows.pipeline(COUNT);
                    case "loop" -> KotlinFlows.loop(COUNT);
                    case "hop" -> KotlinFlows.hop(COUNT, ExecutorsKt.from(other), CAPACITY);
                    case "concurrent" -> KotlinFlows.concurrent(COUNT, AT_ONCE);
                    default -> KotlinFlows.nested(words);
                });
    }

    @Benchmark
    public long reactor() {
        Flux<Integer> numbers = Flux.range(0, COUNT).hide();
        long[] sum = {0};
        Consumer<Integer> add = n -> sum[0] += n;
        switch (variant) {
            case "pipeline" -> numbers.map(n -> n * 3).filter(n -> n % 2 == 0).subscribe(add);
            case "loop" ->
                numbers.map(n -> n * 3).filter(n -> n % 2 == 0).toIterable().forEach(add);
            case "hop" ->
                numbers.subscribeOn(otherScheduler).toIterable(CAPACITY).forEach(add);
            case "concurrent" ->
                numbers.subscribeOn(otherScheduler)
                        .flatMapSequential(n -> Mono.just(n).subscribeOn(otherScheduler), AT_ONCE)
                        .doOnNext(add)
                        .blockLast();
            default ->
                Flux.fromIterable(words)
                        .concatMap(word -> Flux.fromIterable(word).concatMap(c -> Flux.just(c, c & 7)))
                        .subscribe(add);
        }
        return Expected.equal(expected, sum[0]);
    }
}
