package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static dev.fermata.Coroutines.yieldNow;

import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinConcurrency;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A time limit that is never reached, around a body that answers at once or after one yield. */
@State(Scope.Thread)
@OperationsPerInvocation(Timeouts.COUNT)
public class Timeouts {
    static final int COUNT = 10_000;
    static final Duration LIMIT = Duration.ofMinutes(1);

    @Param({"false", "true"})
    public boolean variant;

    @Benchmark
    public long fermata() {
        return Expected.equal(Expected.sumBelow(COUNT), runBlocking(TimeoutsCoroutines.loop(variant, COUNT)));
    }

    @Suspend
    static long loop(boolean suspends, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int answer = i;
            sum += withTimeout(LIMIT, () -> {
                if (suspends) {
                    yieldNow();
                }
                return answer;
            });
        }
        return sum;
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(Expected.sumBelow(COUNT), KotlinConcurrency.timeouts(variant, COUNT));
    }

    @Benchmark
    public long future() {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            CompletableFuture<Integer> work =
                    variant ? new CompletableFuture<>() : CompletableFuture.completedFuture(i);
            CompletableFuture<Integer> limited = work.orTimeout(LIMIT.toMillis(), TimeUnit.MILLISECONDS);
            work.complete(i);
            sum += limited.join();
        }
        return Expected.equal(Expected.sumBelow(COUNT), sum);
    }
}
