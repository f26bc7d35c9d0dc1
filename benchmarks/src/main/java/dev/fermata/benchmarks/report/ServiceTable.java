package dev.fermata.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.fermata.benchmarks.service.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The whole service in each style. The targets for Fermata are ratios to Kotlin. */
final class ServiceTable {
    static final String NAME = "A whole service";

    private static final double CPU = 1.0;
    private static final double HEAP = 0.6;

    private ServiceTable() {}

    /** Prints the table, and gives the rows that have targets. */
    static List<Row> print() throws IOException, InterruptedException {
        Map<String, List<Trial.Figures>> all = new LinkedHashMap<>();
        for (String name :
                List.of("Fermata", "Fermata over futures", "Kotlin", "Reactor", "Futures", "Virtual threads")) {
            if (!name.equals("Virtual threads") || Comparison.hasVirtualThreads()) {
                all.put(name, Trial.of(name));
            }
        }
        System.out.println("""

                | In flight | Written with | CPU for each request | Allocated | p50 | p99 | Heap |
                |--:|---|--:|--:|--:|--:|--:|""");
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < Trial.IN_FLIGHT.size(); i++) {
            for (var contender : all.entrySet()) {
                Trial.Figures figures = contender.getValue().get(i);
                System.out.printf(
                        Locale.ROOT,
                        "| %,d | %s | %.1f µs | %,.0f B | %.1f ms | %.1f ms | %,.0f KB |%n",
                        Trial.IN_FLIGHT.get(i),
                        contender.getKey(),
                        Comparison.median(figures.cpuMicros()),
                        figures.bytes(),
                        figures.p50Millis(),
                        figures.p99Millis(),
                        figures.heapBytes() / 1024);
            }
            Trial.Figures ours = requireNonNull(all.get("Fermata")).get(i);
            Trial.Figures kotlin = requireNonNull(all.get("Kotlin")).get(i);
            String load = String.format(Locale.ROOT, "Service with %,d in flight: ", Trial.IN_FLIGHT.get(i));
            rows.add(new Row(
                    load + "CPU",
                    CPU,
                    Row.Figure.of(ours.cpuMicros(), "µs"),
                    Row.Figure.of(kotlin.cpuMicros(), "µs"),
                    Map.of()));
            rows.add(new Row(load + "heap", HEAP, heapOf(ours), heapOf(kotlin), Map.of()));
        }
        return rows;
    }

    private static Row.Figure heapOf(Trial.Figures figures) {
        return Row.Figure.of(List.of(figures.heapBytes() / 1024), "KB");
    }
}
