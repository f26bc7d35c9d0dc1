package dev.fermata.benchmarks.report;

import java.util.List;

/** A row that has yet to be measured. */
interface Comparison {
    String name();

    Row measure() throws Exception;

    static boolean hasVirtualThreads() {
        return Runtime.version().feature() >= 21;
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
