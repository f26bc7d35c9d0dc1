package dev.fermata.benchmarks.workloads;

import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinDriver;
import dev.fermata.benchmarks.peers.KotlinFrames;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A suspension under {@code variant} frames, and the resume that finishes them all. */
@State(Scope.Thread)
@OperationsPerInvocation(Resume.COUNT)
public class Resume {
    static final int COUNT = 1000;

    @Param({"1", "10"})
    public int variant;

    private final Driver driver = new Driver();
    private final KotlinDriver kotlinDriver = new KotlinDriver();
    private final FutureDriver futureDriver = new FutureDriver();

    @Benchmark
    public long fermata() {
        return Expected.equal((long) COUNT * variant, driver.run(ResumeCoroutines.loop(driver, variant, COUNT)));
    }

    @Suspend
    static long loop(Driver driver, int depth, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += descend(driver, depth);
        }
        return sum;
    }

    @Suspend
    static int descend(Driver driver, int depth) {
        return (depth == 1 ? driver.park() : descend(driver, depth - 1)) + 1;
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal((long) COUNT * variant, KotlinFrames.resumes(kotlinDriver, variant, COUNT));
    }

    @Benchmark
    public long future() {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            sum += futureDriver.finish(chain(variant));
        }
        return Expected.equal((long) COUNT * variant, sum);
    }

    private CompletableFuture<Integer> chain(int depth) {
        return (depth == 1 ? futureDriver.park() : chain(depth - 1)).thenApply(x -> x + 1);
    }

    /** A yield is the cheapest way to have a virtual thread unmounted and mounted again. */
    @Benchmark
    public long threads() throws InterruptedException, ExecutionException {
        return Expected.equal(
                (long) COUNT * variant,
                VirtualThreads.executor()
                        .submit(() -> {
                            long sum = 0;
                            for (int i = 0; i < COUNT; i++) {
                                sum += yieldBelow(variant);
                            }
                            return sum;
                        })
                        .get());
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private static int yieldBelow(int depth) {
        if (depth > 1) {
            return yieldBelow(depth - 1) + 1;
        }
        Thread.yield();
        return 1;
    }
}
