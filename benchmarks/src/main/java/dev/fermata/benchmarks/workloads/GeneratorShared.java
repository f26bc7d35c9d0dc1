package dev.fermata.benchmarks.workloads;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.benchmarks.peers.KotlinSequences;
import java.util.Iterator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Three generators of a thousand elements, summed by one loop that is inlined into none of its callers. */
@State(Scope.Thread)
@OperationsPerInvocation(3)
public class GeneratorShared {
    private int count = 1000;

    @Generator
    static void down(int count, Yielder<Integer> out) {
        for (int i = count - 1; i >= 0; i--) {
            out.emit(i);
        }
    }

    @Generator
    static void pairs(int count, Yielder<Integer> out) {
        for (int i = 0; i < count / 2; i++) {
            out.emit(2 * i);
            out.emit(2 * i + 1);
        }
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private long sum(Iterator<Integer> elements) {
        long sum = 0;
        while (elements.hasNext()) {
            sum += elements.next();
        }
        return Expected.equal(Expected.sumBelow(count), sum);
    }

    @Benchmark
    public long fermata() {
        return sum(GeneratorInPlaceCoroutines.up(count).iterator())
                + sum(GeneratorSharedCoroutines.down(count).iterator())
                + sum(GeneratorSharedCoroutines.pairs(count).iterator());
    }

    @Benchmark
    public long kotlin() {
        return sum(KotlinSequences.up(count).iterator())
                + sum(KotlinSequences.down(count).iterator())
                + sum(KotlinSequences.pairs(count).iterator());
    }
}
