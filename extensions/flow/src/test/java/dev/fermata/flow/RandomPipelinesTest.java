package dev.fermata.flow;

import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.RetryPolicy;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Seeded pipelines against {@code java.util.stream}, pushed or pulled, then with a fault at each step and with a consumer that leaves. Every
 * generator that began must have cleaned up, and every element that a source made must be accounted for once.
 */
class RandomPipelinesTest {
    private static final int SEEDS = Integer.getInteger("seeds", Boolean.getBoolean("fermata.asWritten") ? 25 : 400);

    /** One step in both worlds. */
    record Step(String name, UnaryOperator<Flow<Integer>> flow, UnaryOperator<Stream<Integer>> stream) {}

    final AtomicInteger open = new AtomicInteger();
    final List<Throwable> reported = new CopyOnWriteArrayList<>();

    @Generator
    <T> void source(List<T> values, int pause, Emitter<T> out) {
        open.incrementAndGet();
        try {
            int count = 0;
            for (T value : values) {
                if (++count % pause == 0) {
                    yieldNow();
                }
                out.emit(value);
            }
        } finally {
            nonCancellable(() -> yieldNow());
            open.decrementAndGet();
        }
    }

    <T> Flow<T> flowOf(List<T> values, int pause) {
        return RandomPipelinesTestCoroutines.source(this, values, pause);
    }

    @Suspend
    static <T> T later(T value) {
        yieldNow();
        return value;
    }

    /** Steps that only carry their elements. */
    <T> UnaryOperator<Flow<T>> carrier(int kind, int n) {
        return flow -> switch (kind) {
            case 0 -> flow.buffer(n - 1);
            case 1 -> Flow.merge(flow, flowOf(List.of(), 1));
            case 2 -> flow.runOn(Dispatchers.DEFAULT);
            case 3 -> flow.runOn(Dispatchers.BLOCKING).buffer(n);
            case 4 -> flow.timeout(Duration.ofMinutes(1));
            case 5 -> flow.onCompletion(cause -> {});
            case 6 -> flow.retry(RetryPolicy.attempts(1));
            default -> Flow.concat(flowOf(List.of(), 1), flow);
        };
    }

    Step step(Random random) {
        int n = 1 + random.nextInt(4);
        return step(random.nextInt(27), n);
    }

    private Step step(int kind, int n) {
        String name = kind + "(" + n + ")";
        return switch (kind) {
            case 8 -> new Step(name, f -> f.map(x -> x + n), s -> s.map(x -> x + n));
            case 9 -> new Step(name, f -> f.filter(x -> x % (n + 1) != 0), s -> s.filter(x -> x % (n + 1) != 0));
            case 10 ->
                new Step(
                        name, f -> f.mapBlock(x -> RandomPipelinesTestCoroutines.later(x * n)), s -> s.map(x -> x * n));
            case 11 ->
                new Step(
                        name,
                        f -> f.flatMap(x -> flowOf(List.of(x, x + n), n)),
                        s -> s.flatMap(x -> Stream.of(x, x + n)));
            case 12 -> new Step(name, f -> f.take(4L * n), s -> s.limit(4L * n));
            case 13 -> new Step(name, f -> f.takeWhile(x -> x < 9 * n), s -> s.takeWhile(x -> x < 9 * n));
            case 14 -> new Step(name, f -> f.drop(n), s -> s.skip(n));
            case 15 ->
                new Step(name, f -> f.scan(0, Integer::sum).drop(1), s -> {
                    AtomicInteger total = new AtomicInteger();
                    return s.map(total::addAndGet);
                });
            case 16 ->
                new Step(name, f -> f.map(x -> x / n).distinctUntilChanged(), s -> {
                    AtomicInteger last = new AtomicInteger(-1);
                    return s.map(x -> x / n).filter(x -> last.getAndSet(x) != x);
                });
            case 17 ->
                new Step(
                        name,
                        f -> f.mapConcurrentBlock(n, x -> RandomPipelinesTestCoroutines.later(x + 1)),
                        s -> s.map(x -> x + 1));
            case 18 -> new Step(name, f -> f.chunked(n, ofMillis(1)).flatMap(Flow::from), s -> s);
            case 19 ->
                new Step(
                        name, f -> f.zip(flowOf(Collections.nCopies(999, n), n), Integer::sum), s -> s.map(x -> x + n));
            case 20 ->
                new Step(
                        name,
                        f -> f.recover(failure -> {
                            throw failure;
                        }),
                        s -> s);
            case 21 -> new Step(name, f -> f.onEach(x -> {}), s -> s);
            case 22, 23, 24, 25, 26 ->
                new Step(
                        name,
                        f -> RandomPipelinesTestCoroutines.pulling(kind, n, f),
                        step(List.of(9, 13, 15, 11, 21).get(kind - 22), n).stream());
            default -> new Step(name, carrier(kind, n), s -> s);
        };
    }

    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    @Suspend
    static void pull(Flow<?> flow, List<Object> got) {
        for (Object element : flow.each()) {
            got.add(element);
        }
    }

    /** The same operator with a function that suspends, which pulls its elements. */
    @Generator
    static void pulling(int kind, int n, Flow<Integer> flow, Emitter<Integer> out) {
        out.emitAll(
                switch (kind) {
                    case 22 -> flow.filter(x -> later(x % (n + 1) != 0));
                    case 23 -> flow.takeWhile(x -> later(x < 9 * n));
                    case 24 -> flow.scan(0, (total, x) -> later(total + x)).drop(1);
                    case 25 -> flow.flatMap(x -> later(Flow.of(x, x + n)));
                    default -> flow.onEach(x -> later(x));
                });
    }

    /** What the consumer got, and "fault" at the end if it failed. */
    List<Object> read(Flow<?> flow, Random random) {
        boolean onThreads = random.nextBoolean();
        List<Object> got = new ArrayList<>();
        FailureHandler handler = (context, failure) -> reported.add(failure);
        try {
            runBlocking(
                    onThreads ? Dispatchers.DEFAULT.plus(handler) : handler,
                    random.nextBoolean()
                            ? FlowCoroutines.collect(flow, got::add)
                            : RandomPipelinesTestCoroutines.pull(flow, got));
        } catch (Fault fault) {
            got.add("fault");
        }
        assertEquals(0, open.get(), "generators that have not cleaned up");
        return got;
    }

    @Test
    void pipelinesAgreeWithStreams() {
        for (int seed = 1; seed <= SEEDS; seed++) {
            Random random = new Random(seed);
            List<Step> steps = Stream.generate(() -> step(random))
                    .limit(1 + random.nextInt(5))
                    .toList();
            List<Integer> input = random.ints(random.nextInt(16), 0, 20).boxed().toList();
            for (int faulty = -1; faulty <= steps.size(); faulty++) {
                compare("seed " + seed + ", fault before step " + faulty, steps, input, faulty, random);
            }
        }
    }

    private void compare(String name, List<Step> steps, List<Integer> input, int faulty, Random random) {
        Flow<Integer> flow = flowOf(input, 1 + random.nextInt(4));
        Stream<Integer> stream = input.stream();
        int limit = random.nextInt(6);
        AtomicBoolean thrown = new AtomicBoolean();
        for (int i = 0; i <= steps.size(); i++) {
            if (i == faulty) {
                flow = flow.map(failingAfter(limit, thrown)::apply);
                stream = stream.map(failingAfter(limit, new AtomicBoolean()));
            }
            if (i < steps.size()) {
                flow = steps.get(i).flow().apply(flow);
                stream = steps.get(i).stream().apply(stream);
            }
        }
        List<Object> expected = new ArrayList<>();
        try {
            stream.forEachOrdered(expected::add);
        } catch (Fault fault) {
            expected.add("fault");
        }
        reported.clear();
        List<Object> got = read(flow, random);
        String message = name + " of " + steps.stream().map(Step::name).toList();
        int failures = reported.size() + (got.contains("fault") ? 1 : 0);
        assertEquals(thrown.get() ? 1 : 0, failures, message);
        if (!expected.contains("fault")) {
            got.remove("fault"); // An upstream that ran ahead may fail just as it is cancelled.
        }
        assertEquals(expected, got, message);
    }

    private static Function<Integer, Integer> failingAfter(int count, AtomicBoolean thrown) {
        AtomicInteger seen = new AtomicInteger();
        return x -> {
            if (seen.getAndIncrement() == count) {
                thrown.set(true);
                throw new Fault();
            }
            return x;
        };
    }

    /** An element that must be closed once. */
    static final class Resource extends AtomicInteger {
        private static final long serialVersionUID = 1;
    }

    @Generator
    void resources(List<Resource> made, int count, Emitter<Resource> out) {
        for (int i = 0; i < count; i++) {
            Resource resource = new Resource();
            made.add(resource);
            out.emit(resource);
            if (i % 3 == 0) {
                yieldNow();
            }
        }
        throw new Fault();
    }

    @Test
    void eachElementIsDeliveredOrDiscardedOnce() {
        for (int seed = 1; seed <= SEEDS * 2; seed++) {
            Random random = new Random(seed);
            List<Resource> made = new CopyOnWriteArrayList<>();
            Flow<Resource> flow = RandomPipelinesTestCoroutines.resources(this, made, random.nextInt(40));
            List<Integer> kinds =
                    random.ints(1 + random.nextInt(3), 0, 16).boxed().toList();
            for (int kind : kinds) {
                int n = 1 + random.nextInt(4);
                Duration brief = Duration.ofNanos(50_000L * n);
                flow = switch (kind) {
                    case 8 -> flow.conflate();
                    case 9 -> flow.debounce(brief);
                    case 10 -> flow.sample(brief);
                    case 11 -> flow.mapConcurrent(n, r -> r);
                    case 12 -> flow.mapConcurrentUnordered(n, r -> r);
                    case 13 -> flow.zip(flowOf(Collections.nCopies(3 * n, n), n), (r, x) -> r);
                    case 14 -> Flow.merge(flow, RandomPipelinesTestCoroutines.resources(this, made, 9));
                    case 15 ->
                        flow.chunked(n, brief).buffer(1).map(chunk -> {
                            chunk.stream().skip(1).forEach(Resource::incrementAndGet);
                            return chunk.get(0);
                        });
                    default -> this.<Resource>carrier(kind, n).apply(flow);
                };
            }
            Flow<Resource> whole = flow.take(random.nextInt(30)).onDiscard(Resource.class, Resource::incrementAndGet);
            for (Object got : read(whole, random)) {
                if (got instanceof Resource resource) {
                    resource.incrementAndGet();
                }
            }
            assertEquals(
                    Collections.nCopies(made.size(), 1),
                    made.stream().map(Resource::get).toList(),
                    "seed " + seed + " of " + kinds);
        }
    }
}
