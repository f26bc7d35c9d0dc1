package dev.fermata.flow;

import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineName;
import dev.fermata.Dispatchers;
import dev.fermata.RetryPolicy;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Flows that are chained or nested ten thousand deep. */
@Tag("machines")
class DepthTest {
    private static final int DEPTH = 10_000;
    private static final Duration LONG = Duration.ofHours(1);

    @Suspend
    static Map<String, UnaryOperator<Flow<Integer>>> operators() {
        SuspendFunction<Integer, Integer, RuntimeException> same = n -> RandomPipelinesTest.later(n);
        SuspendFunction<Integer, Boolean, RuntimeException> yes = n -> RandomPipelinesTest.later(true);
        Map<String, UnaryOperator<Flow<Integer>>> all = plainOperators();
        all.put("map, suspending", f -> f.map(same));
        all.put("filter, suspending", f -> f.filter(yes));
        all.put("takeWhile, suspending", f -> f.takeWhile(yes));
        return all;
    }

    static Map<String, UnaryOperator<Flow<Integer>>> plainOperators() {
        Map<String, UnaryOperator<Flow<Integer>>> all = new LinkedHashMap<>();
        all.put("map", f -> f.map(n -> n));
        all.put("stages", f -> f.filter(n -> true).onEach(n -> {}).drop(0).distinctUntilChanged());
        all.put("take", f -> f.take(9).takeWhile(n -> true));
        all.put("flatMap", f -> f.flatMap(n -> Flow.of(n)));
        all.put("flatMap and map", f -> f.flatMap(n -> Flow.of(n)).map(n -> n).take(9));
        all.put("inner flatMap", f -> Flow.of(0).flatMap(n -> f));
        all.put("inner flatMap and map", f -> Flow.of(0).flatMap(n -> f.map(m -> m)));
        all.put("concat", f -> Flow.concat(f, Flow.of()));
        all.put("scan", f -> f.scan(0, (total, n) -> n).drop(1));
        all.put("buffer", f -> f.buffer(1));
        all.put("merge", f -> Flow.merge(f));
        all.put("zip", f -> f.zip(Flow.of(1, 2, 3), (a, b) -> a));
        all.put("combineLatest", f -> Flow.of(0).combineLatest(f, (a, b) -> b));
        all.put("switchMap", f -> Flow.of(0).switchMap(n -> f));
        all.put("mapConcurrent", f -> f.mapConcurrent(2, n -> n));
        all.put("chunked", f -> f.chunked(1, LONG).map(chunk -> chunk.get(0)));
        all.put("timeout", f -> f.timeout(LONG));
        all.put("runOn", f -> f.runOn(new CoroutineName("moved")));
        all.put("retry", f -> f.retry(RetryPolicy.attempts(1)));
        all.put(
                "recover",
                f -> f.recover(failure -> {
                    throw failure;
                }));
        all.put("onCompletion", f -> f.onCompletion(cause -> {}));
        all.put("onDiscard", f -> f.onDiscard(String.class, text -> {}));
        all.put("publisher", f -> Flow.from(f.toPublisher(Dispatchers.UNCONFINED)));
        return all;
    }

    static Set<String> names() {
        return runBlocking(DepthTestCoroutines.operators()).keySet();
    }

    private static Flow<Integer> chain(String name, Flow<Integer> source) {
        UnaryOperator<Flow<Integer>> operator =
                runBlocking(DepthTestCoroutines.operators()).get(name);
        Flow<Integer> flow = source;
        for (int i = 0; i < DEPTH; i++) {
            flow = operator.apply(flow);
        }
        return flow;
    }

    @ParameterizedTest
    @MethodSource("names")
    void aChainEndsIsLeftAndFails(String name) {
        Flow<Integer> flow = chain(name, Flow.of(1, 2, 3));
        assertEquals(List.of(1, 2, 3), runBlocking(FlowCoroutines.toList(flow)));
        assertEquals(1, runBlocking(FlowCoroutines.first(flow)));
        Flow<Integer> failing = chain(name, Flow.of(0).map(n -> 1 / n));
        assertThrows(ArithmeticException.class, () -> runBlocking(FlowCoroutines.toList(failing)));
    }

    @Generator
    static void pages(int page, Emitter<Integer> out) {
        out.emit(page);
        if (page < DEPTH) {
            out.emitAll(DepthTestCoroutines.pages(page + 1));
        }
    }

    static Flow<Integer> concatenated(int page) {
        return page > DEPTH
                ? Flow.of()
                : Flow.concat(Flow.of(page), Flow.of(page + 1).flatMap(n -> concatenated(n)));
    }

    @Suspend
    static long sum(Flow<Integer> flow) {
        long sum = 0;
        for (int n : flow.each()) {
            sum += n;
        }
        return sum;
    }

    /** An element that climbed through the levels would be dispatched once for every few dozen of them. */
    @Test
    void anElementCostsTheSameAtAnyDepthOfRecursion() {
        Flow<Integer> grown = Flow.of();
        for (int page = 1; page <= DEPTH; page++) {
            grown = Flow.concat(grown, Flow.of(page));
        }
        for (Flow<Integer> flow : List.of(DepthTestCoroutines.pages(1), concatenated(1), grown)) {
            AtomicInteger turns = new AtomicInteger();
            CoroutineDispatcher counting = Dispatchers.from(task -> {
                turns.incrementAndGet();
                ForkJoinPool.commonPool().execute(task);
            });
            assertEquals(DEPTH * (DEPTH + 1L) / 2, runBlocking(counting, DepthTestCoroutines.sum(flow)));
            assertEquals(
                    DEPTH, runBlocking(counting, FlowCoroutines.toList(flow)).size());
            assertEquals(DEPTH - 1, runBlocking(counting, FlowCoroutines.first(flow.drop(DEPTH - 2))));
            assertTrue(turns.get() < 10 * DEPTH, turns + " turns");
        }
    }
}
