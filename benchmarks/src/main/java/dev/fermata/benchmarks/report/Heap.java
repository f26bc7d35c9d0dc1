package dev.fermata.benchmarks.report;

import dev.fermata.benchmarks.workloads.ParkedHeap;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The heap that each of a million parked coroutines keeps. */
final class Heap implements Comparison {
    @Override
    public String name() {
        return "Heap for each parked coroutine";
    }

    @Override
    public Row measure() throws IOException, InterruptedException {
        return new Row(
                name(),
                0.6,
                false,
                of("fermata"),
                of("kotlin"),
                List.of(
                        Optional.of(of("future")),
                        Comparison.hasVirtualThreads() ? Optional.of(of("threads")) : Optional.empty(),
                        Optional.empty()));
    }

    private static Row.Figure of(String contender) throws IOException, InterruptedException {
        Tool java = Tool.run(
                "java",
                List.of(
                        "-Xmx4g",
                        "-XX:+UseG1GC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ParkedHeap.class.getName(),
                        contender));
        return new Row.Figure(Double.parseDouble(java.output()), "B", Double.NaN);
    }
}
