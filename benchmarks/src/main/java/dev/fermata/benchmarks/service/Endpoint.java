package dev.fermata.benchmarks.service;

import java.time.Duration;
import java.util.function.IntConsumer;

/** Asks three back ends at once, within {@link #LIMIT}, and answers with the sum. It is called on the event loop. */
interface Endpoint {
    Duration LIMIT = Duration.ofSeconds(10);

    /** What the caller is told if the calls failed. */
    int FAILED = -1;

    void serve(int millis, IntConsumer answer);
}
