package dev.fermata.benchmarks.workloads;

/** Fails a benchmark that computed something else than its peers. */
final class Expected {
    private Expected() {}

    static long equal(long expected, long actual) {
        if (expected != actual) {
            throw new AssertionError("Expected " + expected + ", but got " + actual);
        }
        return actual;
    }

    /** The sum of 0 to {@code count - 1}. */
    static long sumBelow(int count) {
        return (long) count * (count - 1) / 2;
    }
}
