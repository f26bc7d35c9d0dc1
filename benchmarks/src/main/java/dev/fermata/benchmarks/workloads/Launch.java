package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinConcurrency;
import dev.fermata.core.CoroutineContext;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import kotlin.coroutines.EmptyCoroutineContext;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Starts 100,000 children that only count themselves, and waits for them all. */
@State(Scope.Thread)
@OperationsPerInvocation(Launch.COUNT)
public class Launch {
    static final int COUNT = 100_000;

    /** Given the common pool on two cores, JDK 17 would start a thread for each future. */
    private static final Executor POOL = new ForkJoinPool();

    @Param({"loop", "pool"})
    public String variant = "";

    private boolean isPooled() {
        return variant.equals("pool");
    }

    @Benchmark
    public long fermata() {
        LongAdder done = new LongAdder();
        runBlocking(isPooled() ? Dispatchers.DEFAULT : CoroutineContext.EMPTY, LaunchCoroutines.launchAll(COUNT, done));
        return Expected.equal(COUNT, done.sum());
    }

    @Suspend
    static void launchAll(int count, LongAdder done) {
        coroutineScope(scope -> {
            for (int i = 0; i < count; i++) {
                scope.launch(() -> done.increment());
            }
        });
    }

    @Benchmark
    public long kotlin() {
        LongAdder done = new LongAdder();
        KotlinConcurrency.launchAll(
                isPooled() ? kotlinx.coroutines.Dispatchers.getDefault() : EmptyCoroutineContext.INSTANCE, COUNT, done);
        return Expected.equal(COUNT, done.sum());
    }

    @Benchmark
    public long future() {
        LongAdder done = new LongAdder();
        Queue<Runnable> loop = new ArrayDeque<>();
        Executor executor = isPooled() ? POOL : loop::add;
        CompletableFuture<?>[] children = new CompletableFuture<?>[COUNT];
        Arrays.setAll(children, unused -> CompletableFuture.runAsync(done::increment, executor));
        for (Runnable task = loop.poll(); task != null; task = loop.poll()) {
            task.run();
        }
        for (CompletableFuture<?> child : children) {
            child.join();
        }
        return Expected.equal(COUNT, done.sum());
    }

    /** Virtual threads always run on their own pool. */
    @Benchmark
    public long threads() throws InterruptedException {
        LongAdder done = new LongAdder();
        ExecutorService executor = VirtualThreads.executor();
        for (int i = 0; i < COUNT; i++) {
            executor.execute(done::increment);
        }
        executor.shutdown();
        executor.awaitTermination(1, TimeUnit.MINUTES);
        return Expected.equal(COUNT, done.sum());
    }
}
