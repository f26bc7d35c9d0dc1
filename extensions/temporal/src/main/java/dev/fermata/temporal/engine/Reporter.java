package dev.fermata.temporal.engine;

import static dev.fermata.Coroutines.withTimeoutOrNull;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Deferred;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.temporal.stored.Fault;
import io.temporal.activity.ManualActivityCompletionClient;
import io.temporal.client.ActivityCanceledException;
import io.temporal.client.ActivityCompletionException;
import io.temporal.client.ActivityNotExistsException;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Tells Temporal that a step is alive, and then how it has ended. Only the answer to a heartbeat brings a cancellation. */
final class Reporter {
    /** The pause grows with the time that the step has taken, so a short step is cancelled soon and a long one costs little. */
    private static final long SHORTEST_PAUSE_MILLIS = 200;

    private static final int BEATS_IN_A_TIMEOUT = 5;

    final Deferred<@Nullable Object, Throwable> step;
    final Job worker;
    final ManualActivityCompletionClient server;
    boolean isCancelled;

    Reporter(Deferred<@Nullable Object, Throwable> step, Job worker, ManualActivityCompletionClient server) {
        this.step = step;
        this.worker = worker;
        this.server = server;
    }

    @Suspend
    void report(Duration heartbeatTimeout) {
        long longest = heartbeatTimeout.toMillis() / BEATS_IN_A_TIMEOUT;
        for (long pause = SHORTEST_PAUSE_MILLIS;
                !endsWithin(Math.min(pause, longest));
                pause = Math.min(pause * 3 / 2, longest)) {
            beat();
        }
        Runnable outcome;
        try {
            Object result = step.await();
            outcome = () -> server.complete(result);
        } catch (Throwable thrown) {
            outcome = () -> fail(thrown);
        }
        try {
            outcome.run();
        } catch (ActivityCompletionException unheard) {
            // The server is away, or has given up on this attempt. Either way it will ask for another.
            LoggerFactory.getLogger(Reporter.class).warn("Temporal did not take the outcome of a step", unheard);
        }
    }

    @Suspend
    boolean endsWithin(long millis) {
        Boolean hasEnded = withTimeoutOrNull(Duration.ofMillis(millis), () -> {
            step.join();
            return true;
        });
        return hasEnded != null;
    }

    void beat() {
        try {
            server.recordHeartbeat(null);
        } catch (ActivityCompletionException answer) {
            // If the server has given up on this attempt, another is under way. Any other trouble may pass.
            if (Stream.<@Nullable Throwable>of(answer, answer.getCause())
                    .anyMatch(e -> e instanceof ActivityCanceledException || e instanceof ActivityNotExistsException)) {
                isCancelled = true;
                step.cancel();
            }
        }
    }

    void fail(Throwable thrown) {
        if (isCancelled && thrown instanceof CancelledElsewhereException) {
            server.reportCancellation(null);
        } else if (worker.isCancelled()) {
            // The step may have made any exception of that cancellation.
            server.fail(ApplicationFailure.newFailure("The worker was closed while this step ran", "WorkerClosed"));
        } else {
            Fault fault = Fault.of(thrown);
            ApplicationFailure failure =
                    ApplicationFailure.newNonRetryableFailure(fault.message(), fault.type(), fault);
            failure.setStackTrace(thrown.getStackTrace());
            server.fail(failure);
        }
    }
}
