package dev.fermata.benchmarks.workloads;

import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinDriver;
import dev.fermata.benchmarks.peers.KotlinFrames;
import dev.fermata.benchmarks.peers.KotlinStep;
import java.util.concurrent.CompletableFuture;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;

/** {@link Calls}, with the innermost call made through an interface. */
@State(Scope.Thread)
@OperationsPerInvocation(Calls.COUNT)
public class StepCalls {
    interface Stage {
        @Suspend
        int apply(Driver driver, int x);
    }

    static final class First implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    static final class Second implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    static final class Third implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    private interface FutureStage {
        CompletableFuture<Integer> apply(int x);
    }

    @Param({"1", "3"})
    public int variant;

    private final Driver driver = new Driver();
    private final KotlinDriver kotlinDriver = new KotlinDriver();
    private final FutureDriver futureDriver = new FutureDriver();
    private Stage[] stages = {};
    private KotlinStep[] kotlinStages = {};
    private FutureStage[] futureStages = {};

    @Setup
    public void suspendSometimes(BenchmarkParams run) {
        FutureStage first = x -> futureDriver.pass(x).thenApply(y -> y + 1);
        FutureStage second = x -> futureDriver.pass(x).thenApply(y -> y + 1);
        FutureStage third = x -> futureDriver.pass(x).thenApply(y -> y + 1);
        stages = variant == 1
                ? new Stage[] {new First(), new First(), new First()}
                : new Stage[] {new First(), new Second(), new Third()};
        kotlinStages = KotlinFrames.steps(variant);
        futureStages =
                variant == 1 ? new FutureStage[] {first, first, first} : new FutureStage[] {first, second, third};
        driver.parkAt = kotlinDriver.parkAt = futureDriver.parkAt = 0;
        Calls.warmUp(run, this::fermata, this::kotlin, this::future);
        driver.parkAt = kotlinDriver.parkAt = futureDriver.parkAt = -1;
    }

    @Benchmark
    public long fermata() {
        return Expected.equal(Calls.SUM, driver.run(StepCallsCoroutines.loop(driver, stages, Calls.COUNT)));
    }

    @Suspend
    static long loop(Driver driver, Stage[] stages, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += outer(driver, stages[i % 3], i);
        }
        return sum;
    }

    @Suspend
    static int outer(Driver driver, Stage stage, int x) {
        return middle(driver, stage, x) + 1;
    }

    @Suspend
    static int middle(Driver driver, Stage stage, int x) {
        return stage.apply(driver, x) + 1;
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(Calls.SUM, KotlinFrames.stepCalls(kotlinDriver, kotlinStages, Calls.COUNT));
    }

    @Benchmark
    public long future() {
        long sum = 0;
        for (int i = 0; i < Calls.COUNT; i++) {
            sum += futureDriver.finish(
                    futureStages[i % 3].apply(i).thenApply(x -> x + 1).thenApply(x -> x + 1));
        }
        return Expected.equal(Calls.SUM, sum);
    }
}
