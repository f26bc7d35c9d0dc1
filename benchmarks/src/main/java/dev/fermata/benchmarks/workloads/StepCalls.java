package dev.fermata.benchmarks.workloads;

import dev.fermata.annotation.Suspend;
import dev.fermata.benchmarks.peers.KotlinDriver;
import dev.fermata.benchmarks.peers.KotlinFrames;
import dev.fermata.benchmarks.peers.KotlinStep;
import java.util.Arrays;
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

    static final class Fourth implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    static final class Fifth implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    static final class Sixth implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    static final class Seventh implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    static final class Eighth implements Stage {
        @Override
        @Suspend
        public int apply(Driver driver, int x) {
            return driver.pass(x) + 1;
        }
    }

    private interface FutureStage {
        CompletableFuture<Integer> apply(int x);
    }

    /** The calls after which the receivers repeat. Each number of implementations divides it. */
    private static final int TURN = 24;

    @Param({"1", "3", "8"})
    public int variant;

    private final Driver driver = new Driver();
    private final KotlinDriver kotlinDriver = new KotlinDriver();
    private final FutureDriver futureDriver = new FutureDriver();
    private final Stage[] stages = new Stage[TURN];
    private KotlinStep[] kotlinStages = {};
    private final FutureStage[] futureStages = new FutureStage[TURN];

    @Setup
    public void suspendSometimes(BenchmarkParams run) {
        Stage[] all = {
            new First(), new Second(), new Third(), new Fourth(), new Fifth(), new Sixth(), new Seventh(), new Eighth()
        };
        FutureStage[] allFutures = {
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1),
            x -> futureDriver.pass(x).thenApply(y -> y + 1)
        };
        Arrays.setAll(stages, i -> all[i % variant]);
        Arrays.setAll(futureStages, i -> allFutures[i % variant]);
        kotlinStages = KotlinFrames.steps(variant);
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
            sum += outer(driver, stages[i % TURN], i);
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
                    futureStages[i % TURN].apply(i).thenApply(x -> x + 1).thenApply(x -> x + 1));
        }
        return Expected.equal(Calls.SUM, sum);
    }
}
