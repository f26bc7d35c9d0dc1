package dev.fermata.benchmarks.workloads;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.benchmarks.peers.KotlinSequences;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A generator of a thousand elements, summed by a loop that sees no other. */
@State(Scope.Thread)
public class GeneratorInPlace {
    private int count = 1000;

    @Generator
    static void up(int count, Yielder<Integer> out) {
        for (int i = 0; i < count; i++) {
            out.emit(i);
        }
    }

    @Benchmark
    public long fermata() {
        long sum = 0;
        for (int element : GeneratorInPlaceCoroutines.up(count)) {
            sum += element;
        }
        return Expected.equal(Expected.sumBelow(count), sum);
    }

    @Benchmark
    public long kotlin() {
        return Expected.equal(Expected.sumBelow(count), KotlinSequences.sumInPlace(count));
    }
}
