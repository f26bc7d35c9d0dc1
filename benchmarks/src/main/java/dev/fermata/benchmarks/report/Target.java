package dev.fermata.benchmarks.report;

import java.util.Locale;

/**
 * What a row must show.
 *
 * @param ratio the highest ratio to the baseline that passes
 * @param bytes the most that one operation may allocate, or infinity
 * @param beatsThreads whether it must also be no slower than virtual threads
 */
record Target(double ratio, double bytes, boolean beatsThreads) {
    static Target of(double ratio) {
        return new Target(ratio, Double.POSITIVE_INFINITY, false);
    }

    Target andBytes(double most) {
        return new Target(ratio, most, beatsThreads);
    }

    Target andThreads() {
        return new Target(ratio, bytes, true);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f", ratio).replaceFirst("0$", "")
                + (Double.isInfinite(bytes) ? "" : " and " + Math.round(bytes) + " B")
                + (beatsThreads ? " and threads" : "");
    }
}
