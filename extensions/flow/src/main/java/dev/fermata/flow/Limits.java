package dev.fermata.flow;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** Checks an operator's arguments where the pipeline is built, and not where it is read. */
final class Limits {
    private Limits() {}

    static int atLeast(int least, int value, String name) {
        return (int) atLeast(least, (long) value, name);
    }

    static long atLeast(int least, long value, String name) {
        if (value < least) {
            throw new IllegalArgumentException("The " + name + " must be at least " + least + ": " + value);
        }
        return value;
    }

    static Duration positive(Duration value, String name) {
        if (requireNonNull(value, name).isNegative() || value.isZero()) {
            throw new IllegalArgumentException("The " + name + " must be more than zero: " + value);
        }
        return value;
    }
}
