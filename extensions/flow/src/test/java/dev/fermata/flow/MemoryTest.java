package dev.fermata.flow;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.CoroutineName;
import dev.fermata.Dispatchers;
import dev.fermata.RetryPolicy;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each operator passes far more than fits in the heap to a slow consumer, on a small stack. */
@Tag("machines")
class MemoryTest {
    /** The manual's figure is for {@code -Delements=100000000 -Dheap=64m}. */
    private static final String ELEMENTS = System.getProperty("elements", "600000");

    private static final String HEAP = System.getProperty("heap", "12m");

    @Generator
    static void count(long elements, Emitter<Long> out) {
        for (long i = 0; i < elements; i++) {
            out.emit(i);
            if (i % 1024 == 0) {
                yieldNow();
            }
        }
    }

    @Generator
    static void pages(long page, long end, Emitter<Long> out) {
        out.emit(page);
        if (page + 1 < end) {
            out.emitAll(MemoryTestCoroutines.pages(page + 1, end));
        }
    }

    @Suspend
    static long last(Flow<Long> flow) {
        long last = -1;
        for (long n : flow.each()) {
            last = n;
            yieldNow();
        }
        return last;
    }

    public static void main(String[] arguments) {
        long elements = Long.parseLong(arguments[0]);
        Flow<Long> all = MemoryTestCoroutines.count(elements);
        Duration brief = ofMillis(1);
        runBlocking(FlowCoroutines.toList(MemoryTestCoroutines.pages(0, 1000)));
        for (Flow<Long> flow : List.of(
                all.map(n -> n)
                        .filter(n -> true)
                        .onEach(n -> {})
                        .take(elements)
                        .takeWhile(n -> true)
                        .drop(1),
                all.scan(0L, (total, n) -> n).distinctUntilChanged().flatMap(n -> Flow.of(n)),
                all.retry(RetryPolicy.attempts(2))
                        .recover(e -> Flow.of())
                        .onCompletion(e -> {})
                        .timeout(ofSeconds(99)),
                Flow.concat(all).runOn(new CoroutineName("moved")).buffer(16).onDiscard(Long.class, n -> {}),
                Flow.merge(all, Flow.<Long>of()),
                all.zip(all, (a, b) -> a),
                all.combineLatest(Flow.of(1), (a, b) -> a),
                Flow.of(1).switchMap(n -> all),
                all.switchMap(n -> n + 1 < elements ? Flow.<Long>of() : Flow.of(n)),
                all.conflate(),
                MemoryTestCoroutines.pages(elements - 1000, elements),
                all.debounce(brief),
                all.sample(brief),
                all.chunked(16, brief).map(chunk -> chunk.get(chunk.size() - 1)),
                all.mapConcurrent(8, n -> n),
                all.mapConcurrentUnordered(1, n -> n),
                Flow.from(all.toPublisher(Dispatchers.UNCONFINED)))) {
            System.out.println(runBlocking(MemoryTestCoroutines.last(flow)));
        }
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void memoryAndStackAreBounded() throws Exception {
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP,
                        "-Xss256k",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        MemoryTest.class.getName(),
                        ELEMENTS)
                .redirectErrorStream(true)
                .start();
        assertEquals(
                Collections.nCopies(17, Long.toString(Long.parseLong(ELEMENTS) - 1)),
                java.inputReader().lines().toList());
    }
}
