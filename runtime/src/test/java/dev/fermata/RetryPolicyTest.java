package dev.fermata;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
    private final Exception failure = new IOException();

    @Test
    void thePauseStopsGrowingAtTheLongest() {
        RetryPolicy policy = RetryPolicy.attempts(Integer.MAX_VALUE);
        assertEquals(Duration.ofMillis(100), policy.pauseAfter(1, failure));
        assertEquals(Duration.ofMillis(6400), policy.pauseAfter(7, failure));
        assertEquals(Duration.ofSeconds(10), policy.pauseAfter(Integer.MAX_VALUE - 1, failure));
    }

    @Test
    void jitterShortensByAtMostItsShare() {
        Set<Duration> pauses = new HashSet<>();
        for (int i = 0; i < 100; i++) {
            pauses.add(RetryPolicy.attempts(2).jitter(0.25).pauseAfter(1, failure));
        }
        assertTrue(pauses.size() > 1);
        assertTrue(
                Collections.min(pauses).toMillis() >= 75
                        && Collections.max(pauses).toMillis() <= 100,
                pauses::toString);
    }

    @Test
    void itGivesUpAtTheLastAttemptOrAnUnwantedFailure() {
        assertNull(RetryPolicy.attempts(2).pauseAfter(2, failure));
        assertNull(
                RetryPolicy.attempts(2).when(RuntimeException.class::isInstance).pauseAfter(1, failure));
    }

    @Test
    void nonsenseIsRefused() {
        assertThrows(IllegalArgumentException.class, () -> RetryPolicy.attempts(0));
        assertThrows(
                IllegalArgumentException.class, () -> RetryPolicy.attempts(1).jitter(Double.NaN));
        assertThrows(
                IllegalArgumentException.class,
                () -> RetryPolicy.attempts(1).backOff(Duration.ofSeconds(2), Duration.ofSeconds(1)));
    }
}
