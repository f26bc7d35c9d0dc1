package dev.fermata.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One comparison.
 *
 * @param target the highest ratio that passes
 * @param ours Fermata's figure
 * @param baseline the figure to which the target refers
 * @param others those of {@code CompletableFuture}, virtual threads and Reactor, where they have the workload
 */
record Row(
        String name, double target, boolean limitsBytes, Figure ours, Figure baseline, List<Optional<Figure>> others) {
    /** {@code bytes} is what one operation allocates, or NaN. */
    record Figure(double value, String unit, double bytes) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, value < 100 ? "%.1f %s" : "%,.0f %s", value, unit)
                    + (Double.isNaN(bytes) ? "" : String.format(Locale.ROOT, ", %,.0f B", bytes));
        }
    }

    static final String HEADER = """
            | Workload | Fermata | Baseline | Ratio | Target | Futures | Virtual threads | Reactor |
            |---|--:|--:|--:|--:|--:|--:|--:|""";

    /** For a comparison with one baseline and no other contender. */
    static Row of(String name, double target, String unit, double ours, double baseline) {
        return new Row(
                name,
                target,
                false,
                new Figure(ours, unit, Double.NaN),
                new Figure(baseline, unit, Double.NaN),
                List.of(Optional.empty(), Optional.empty(), Optional.empty()));
    }

    double ratio() {
        return ours.value / baseline.value;
    }

    boolean isMet() {
        return ratio() <= target && (!limitsBytes || Math.round(ours.bytes) <= Math.round(baseline.bytes));
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "| %s | %s | %s | %.2f | %.1f%s | %s |",
                name,
                ours,
                baseline,
                ratio(),
                target,
                isMet() ? "" : ", missed",
                others.stream()
                        .map(figure -> figure.map(Figure::toString).orElse(""))
                        .collect(Collectors.joining(" | ")));
    }
}
