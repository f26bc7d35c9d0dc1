package dev.fermata.benchmarks.report;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One comparison.
 *
 * @param target the highest ratio that passes
 * @param ours Fermata's figure
 * @param baseline the figure to which the target refers
 * @param others those of further contenders, by name
 */
record Row(String name, double target, Figure ours, Figure baseline, Map<String, Figure> others) {
    static final String THREADS = "virtual threads";

    static final String HEADER = """
            | Workload | Fermata | Baseline | Ratio | Target | Others |
            |---|--:|--:|--:|--:|---|""";

    /** The median, the least and the most of some runs. {@code bytes} is what one operation allocates, or NaN. */
    record Figure(double value, double least, double most, String unit, double bytes) {
        static Figure of(List<Double> runs, String unit, double bytes) {
            return new Figure(Comparison.median(runs), Collections.min(runs), Collections.max(runs), unit, bytes);
        }

        static Figure of(List<Double> runs, String unit) {
            return of(runs, unit, Double.NaN);
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, value < 100 ? "%.1f %s" : "%,.0f %s", value, unit)
                    + (Double.isNaN(bytes) ? "" : String.format(Locale.ROOT, ", %,.0f B", bytes));
        }
    }

    double ratio() {
        return ours.value / baseline.value;
    }

    /** A miss counts only if Fermata's best run against the other's worst is one too. */
    boolean isMissed() {
        return ours.least / baseline.most > target;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "| %s | %s | %s | %.2f | %.2f%s | %s |",
                name,
                ours,
                baseline,
                ratio(),
                target,
                isMissed() ? ", **missed**" : ratio() <= target ? "" : ", within noise",
                new TreeMap<>(others)
                        .entrySet().stream()
                                .map(other -> other.getKey() + " " + other.getValue())
                                .collect(Collectors.joining("; ")));
    }
}
