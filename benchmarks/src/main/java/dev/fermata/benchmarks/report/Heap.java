package dev.fermata.benchmarks.report;

import dev.fermata.benchmarks.workloads.ParkedHeap;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The heap that each of a million parked coroutines keeps. */
final class Heap implements Comparison {
    private static final int MOST_BYTES = 172;

    @Override
    public String name() {
        return "Heap for each parked coroutine";
    }

    @Override
    public Row measure() throws IOException, InterruptedException {
        Map<String, Row.Figure> others = new HashMap<>(Map.of("futures", of("future")));
        if (Comparison.hasVirtualThreads()) {
            others.put(Row.THREADS, of("threads"));
        }
        Row.Figure kotlin = of("kotlin");
        return new Row(name(), MOST_BYTES / kotlin.value(), of("fermata"), kotlin, others);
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
        return Row.Figure.of(List.of(Double.parseDouble(java.output())), "B");
    }
}
