package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;

import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinConcurrency;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Two coroutines that take turns on one thread. */
@State(Scope.Thread)
@OperationsPerInvocation(Yield.COUNT)
public class Yield {
    static final int COUNT = 10_000;

    @Benchmark
    public long fermata() {
        return Expected.equal(COUNT, runBlocking(YieldCoroutines.yields(COUNT)));
    }

    @Suspend
    static long yields(int count) {
        long[] turns = {0};
        coroutineScope(scope -> {
            for (int child = 0; child < 2; child++) {
                scope.launch(() -> {
                    for (int i = 0; i < count / 2; i++) {
                        turns[0]++;
                        yieldNow();
                    }
                });
            }
        });
        return turns[0];
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(COUNT, KotlinConcurrency.yields(COUNT));
    }

    @Benchmark
    public long future() {
        Queue<Runnable> loop = new ArrayDeque<>();
        Executor executor = loop::add;
        CompletableFuture<Long> one = CompletableFuture.completedFuture(0L);
        CompletableFuture<Long> other = CompletableFuture.completedFuture(0L);
        for (int i = 0; i < COUNT / 2; i++) {
            one = one.thenApplyAsync(turns -> turns + 1, executor);
            other = other.thenApplyAsync(turns -> turns + 1, executor);
            loop.remove().run();
            loop.remove().run();
        }
        return Expected.equal(COUNT, one.join() + other.join());
    }

    @Benchmark
    public long threads() throws InterruptedException, ExecutionException {
        return Expected.equal(COUNT, VirtualThreads.both(Yield::takeTurns, Yield::takeTurns));
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private static long takeTurns() {
        long turns = 0;
        for (; turns < COUNT / 2; turns++) {
            Thread.yield();
        }
        return turns;
    }
}
