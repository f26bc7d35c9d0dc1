package dev.fermata.temporal;

import dev.fermata.CoroutineScope;
import dev.fermata.Dispatchers;
import dev.fermata.RootScope;
import dev.fermata.core.CoroutineContext;
import dev.fermata.temporal.engine.PlanWorkflow;
import dev.fermata.temporal.engine.StepActivity;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Runs the steps and undos that Temporal hands it. Any number of workers, in any JVMs, can share the runs of one type. */
public final class DurableWorker implements AutoCloseable {
    /** A step keeps its slot while it waits. */
    private static final int STEPS_AT_ONCE = 10_000;

    /** Temporal holds a thread for each run in its cache. One that has left it is replayed, which runs no step. */
    private static final int CACHED_RUNS = 100;

    private static final int REPORTING_THREADS = 8;
    private static final Duration STICKY_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final WorkerFactory factory;
    private final ExecutorService reporters = Executors.newFixedThreadPool(REPORTING_THREADS);
    private final RootScope reporting = CoroutineScope.open(Dispatchers.from(reporters));
    private final RootScope running;

    DurableWorker(DurableSteps<?, ?, ?> type, Object steps, CoroutineContext context) {
        running = CoroutineScope.open(context);
        factory = WorkerFactory.newInstance(
                type.client,
                WorkerFactoryOptions.newBuilder()
                        .setWorkflowCacheSize(CACHED_RUNS)
                        .build());
        Worker worker = factory.newWorker(
                type.taskQueue,
                WorkerOptions.newBuilder()
                        .setMaxConcurrentActivityExecutionSize(STEPS_AT_ONCE)
                        .setStickyQueueScheduleToStartTimeout(type.atMost(STICKY_TIMEOUT))
                        .build());
        worker.registerWorkflowImplementationTypes(PlanWorkflow.class);
        worker.registerActivitiesImplementations(
                new StepActivity(type.catalog, steps, type.client.getOptions().getDataConverter(), running, reporting));
        factory.start();
    }

    /** {@link #close(Duration)} with ten seconds. */
    @Override
    public void close() {
        close(GRACE);
    }

    /**
     * Takes no more work, and blocks until its own has ended. No run is cancelled by that.
     *
     * @param grace how long the steps that are running may take. The rest are cancelled, and another worker runs them again
     */
    public void close(Duration grace) {
        factory.shutdown();
        running.shutdown(grace).join();
        reporting.shutdown(GRACE).join();
        reporters.shutdown();
        factory.awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    }
}
