package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.future;

import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinDriver;
import dev.fermata.benchmarks.peers.KotlinFrames;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Three nested calls that do not suspend, after a warm-up in which one in a hundred did. */
@State(Scope.Thread)
@OperationsPerInvocation(Calls.COUNT)
public class Calls {
    static final int COUNT = 1000;
    static final int SUSPENDING_ROUNDS = 5000;
    static final long SUM = Expected.sumBelow(COUNT) + 3L * COUNT;

    private final Driver driver = new Driver();
    private final KotlinDriver kotlinDriver = new KotlinDriver();
    private final FutureDriver futureDriver = new FutureDriver();

    @Setup
    public void suspendSometimes(BenchmarkParams run) {
        driver.parkAt = kotlinDriver.parkAt = futureDriver.parkAt = 0;
        warmUp(run, this::fermata, this::kotlin, this::future);
        driver.parkAt = kotlinDriver.parkAt = futureDriver.parkAt = -1;
    }

    /** Runs only the contender that is about to be measured, so that it shares the JIT with no other. */
    static void warmUp(BenchmarkParams run, LongSupplier fermata, LongSupplier kotlin, LongSupplier future) {
        String name = run.getBenchmark();
        LongSupplier contender = name.endsWith("fermata") ? fermata : name.endsWith("kotlin") ? kotlin : future;
        for (int i = 0; i < SUSPENDING_ROUNDS; i++) {
            Expected.equal(SUM, contender.getAsLong());
        }
    }

    @Benchmark
    public long fermata() {
        return Expected.equal(SUM, driver.run(CallsCoroutines.loop(driver, COUNT)));
    }

    @Suspend
    static long loop(Driver driver, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += outer(driver, i);
        }
        return sum;
    }

    @Suspend
    static int outer(Driver driver, int x) {
        return middle(driver, x) + 1;
    }

    @Suspend
    static int middle(Driver driver, int x) {
        return inner(driver, x) + 1;
    }

    @Suspend
    static int inner(Driver driver, int x) {
        return driver.pass(x) + 1;
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(SUM, KotlinFrames.calls(kotlinDriver, COUNT));
    }

    @Benchmark
    public long future() {
        long sum = 0;
        for (int i = 0; i < COUNT; i++) {
            sum += futureDriver.finish(futureDriver
                    .pass(i)
                    .thenApply(x -> x + 1)
                    .thenApply(x -> x + 1)
                    .thenApply(x -> x + 1));
        }
        return Expected.equal(SUM, sum);
    }
}
