package dev.fermata.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.fermata.benchmarks.service.Trial;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The whole service in each style. Fermata should need the least CPU and heap, or be within 5% of bare futures. */
final class ServiceTable {
    static final String NAME = "A whole service";

    private static final double ABOVE_FUTURES = 1.05;

    private ServiceTable() {}

    /** Prints the table, and tells whether the target is missed. */
    static boolean print() throws IOException, InterruptedException {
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
        boolean isMissed = false;
        for (int i = 0; i < Trial.IN_FLIGHT.size(); i++) {
            Trial.Figures ours = requireNonNull(all.get("Fermata")).get(i);
            double cpuLimit = Double.POSITIVE_INFINITY;
            double heapLimit = Double.POSITIVE_INFINITY;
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
                if (!contender.getKey().startsWith("Fermata")) {
                    cpuLimit = Math.min(cpuLimit, Collections.max(figures.cpuMicros()));
                    heapLimit = Math.min(heapLimit, figures.heapBytes());
                }
            }
            Trial.Figures futures = requireNonNull(all.get("Futures")).get(i);
            isMissed |= Collections.min(ours.cpuMicros())
                            > Math.max(cpuLimit, ABOVE_FUTURES * Collections.max(futures.cpuMicros()))
                    || ours.heapBytes() > Math.max(heapLimit, ABOVE_FUTURES * futures.heapBytes());
        }
        System.out.println("\nThe least CPU and heap, or within 5% of futures: " + (isMissed ? "**missed**." : "met."));
        return isMissed;
    }
}
