package dev.fermata.benchmarks.workloads;

import dev.fermata.annotation.Suspend;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A loop that never suspends, over variables that live across the suspensions before and after it. */
@State(Scope.Thread)
public class NumericLoop {
    private final Driver driver = new Driver();
    private final int[] numbers = new SplittableRandom(1).ints(100_000).toArray();
    private final long expected = hashPlainly(numbers);

    @Benchmark
    public long fermata() {
        return Expected.equal(expected, driver.run(NumericLoopCoroutines.hash(driver, numbers)));
    }

    @Suspend
    static long hash(Driver driver, int[] numbers) {
        long hash = 17;
        hash += driver.park();
        for (int i = 0; i < numbers.length; i++) {
            hash = hash * 31 + (numbers[i] ^ i);
        }
        return hash + driver.park();
    }

    @Benchmark
    public long plain() {
        return Expected.equal(expected, hashPlainly(numbers));
    }

    private static long hashPlainly(int[] numbers) {
        long hash = 17;
        for (int i = 0; i < numbers.length; i++) {
            hash = hash * 31 + (numbers[i] ^ i);
        }
        return hash;
    }
}
