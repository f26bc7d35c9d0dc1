package dev.fermata;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How often {@link Coroutines#retry} tries, and how long it pauses. A policy never changes: each method gives a new one.
 *
 * <pre>{@code
 * RetryPolicy.attempts(5).backOff(Duration.ofMillis(50), Duration.ofSeconds(2)).when(e -> e instanceof IOException)
 * }</pre>
 */
public final class RetryPolicy {
    private final int attempts;
    private final Duration first;
    private final Duration longest;
    private final double jitter;
    private final Predicate<? super Exception> test;

    private RetryPolicy(
            int attempts, Duration first, Duration longest, double jitter, Predicate<? super Exception> test) {
        this.attempts = attempts;
        this.first = first;
        this.longest = longest;
        this.jitter = jitter;
        this.test = test;
    }

    /**
     * Tries {@code most} times in all, after any exception. The pause starts at 100 ms and doubles, up to 10 s.
     *
     * @param most how many attempts, and at least 1
     * @return the policy
     * @throws IllegalArgumentException if {@code most} is less than 1
     */
    public static RetryPolicy attempts(int most) {
        if (most < 1) {
            throw new IllegalArgumentException("A policy needs at least one attempt: " + most);
        }
        return new RetryPolicy(most, Duration.ofMillis(100), Duration.ofSeconds(10), 0, failure -> true);
    }

    /**
     * The pause starts at {@code first} and doubles, up to {@code longest}. Give one duration twice for a fixed pause.
     *
     * @param first the first pause
     * @param longest the longest pause
     * @return the changed policy
     * @throws IllegalArgumentException if {@code first} is negative or longer than {@code longest}
     */
    public RetryPolicy backOff(Duration first, Duration longest) {
        if (first.isNegative() || longest.compareTo(first) < 0) {
            throw new IllegalArgumentException(
                    "The first pause must be from zero to the longest: " + first + ", " + longest);
        }
        return new RetryPolicy(attempts, first, longest, jitter, test);
    }

    /**
     * Shortens each pause at random by up to {@code share} of it, so that callers who failed together come back apart.
     *
     * @param share from 0 to 1
     * @return the changed policy
     * @throws IllegalArgumentException if {@code share} is outside that range
     */
    public RetryPolicy jitter(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("The jitter must be from 0 to 1: " + share);
        }
        return new RetryPolicy(attempts, first, longest, share, test);
    }

    /**
     * Tries again only after an exception that passes {@code test}, which replaces any earlier test.
     *
     * @param test says whether an exception is worth another attempt
     * @return the changed policy
     */
    public RetryPolicy when(Predicate<? super Exception> test) {
        return new RetryPolicy(attempts, first, longest, jitter, requireNonNull(test, "test"));
    }

    @Nullable
    Duration pauseAfter(int made, Exception failure) {
        if (made >= attempts || !test.test(failure)) {
            return null;
        }
        double nanos = Math.min(Math.scalb((double) TimeUnit.NANOSECONDS.convert(first), made - 1), (double)
                TimeUnit.NANOSECONDS.convert(longest));
        return Duration.ofNanos(
                (long) (nanos * (1 - jitter * ThreadLocalRandom.current().nextDouble())));
    }
}
