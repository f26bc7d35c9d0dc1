package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.delay;

import dev.fermata.CoroutineScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinConcurrency;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** A program that parks a million of the contender named by its argument, and prints the bytes of heap for each. */
public final class ParkedHeap {
    private static final int COUNT = 1_000_000;
    static final long HOUR = 3_600_000;

    private ParkedHeap() {}

    public static void main(String[] arguments) throws InterruptedException {
        long before = usedHeap();
        LongAdder started = new LongAdder();
        LongAdder woken = new LongAdder();
        Object owner = switch (arguments[0]) {
            case "fermata" -> fermata(started, woken);
            case "kotlin" -> KotlinConcurrency.park(COUNT, started, woken);
            case "future" -> futures(started, woken);
            case "threads" -> threads(started, woken);
            default -> throw new IllegalArgumentException(arguments[0]);
        };
        try {
            while (started.sum() < COUNT) {
                Thread.sleep(100);
            }
            long after = usedHeap();
            Expected.equal(0, woken.sum());
            System.out.println((after - before) / (double) COUNT);
        } finally {
            Reference.reachabilityFence(owner);
        }
        System.exit(0);
    }

    private static long usedHeap() throws InterruptedException {
        Thread.sleep(500);
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static Object fermata(LongAdder started, LongAdder woken) {
        CoroutineScope scope = CoroutineScope.open();
        for (int i = 0; i < COUNT; i++) {
            scope.launch(ParkedHeapCoroutines.sleep(started, woken));
        }
        return scope;
    }

    @Suspend
    static void sleep(LongAdder started, LongAdder woken) {
        started.increment();
        delay(HOUR);
        woken.increment();
    }

    private static Object futures(LongAdder started, LongAdder woken) {
        Executor later = CompletableFuture.delayedExecutor(HOUR, TimeUnit.MILLISECONDS);
        for (int i = 0; i < COUNT; i++) {
            started.increment();
            CompletableFuture<?> unused = CompletableFuture.runAsync(woken::increment, later);
        }
        return later;
    }

    private static Object threads(LongAdder started, LongAdder woken) {
        ExecutorService executor = VirtualThreads.executor();
        for (int i = 0; i < COUNT; i++) {
            executor.execute(() -> {
                started.increment();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(HOUR));
                woken.increment();
            });
        }
        return executor;
    }
}
