package dev.fermata.temporal;

import static dev.fermata.Coroutines.withContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Dispatchers;
import dev.fermata.StepKeys;
import dev.fermata.Wiring;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.temporal.engine.Catalog;
import dev.fermata.temporal.stored.Format;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of one type on Temporal, which stores their progress. If a JVM dies, another finishes the run or undoes it.
 *
 * <pre>{@code
 * DurableSteps<Checkout, String, IOException> checkouts = DurableSteps.on(client, CheckoutCoroutines.wiring());
 * DurableWorker worker = checkouts.serve(new HttpCheckout(shop));
 * }</pre>
 *
 * <b>A step or an undo runs at least once</b>, so let it hand {@link StepKeys#current()} to what it changes. Plain code starts a
 * suspending method of this class through {@code DurableStepsCoroutines}. An instance never changes, and any thread may use it.
 *
 * @param <S> the type that has {@code @Steps(durable = true)}
 * @param <R> what a run gives
 * @param <X> what it may throw
 */
public final class DurableSteps<S, R extends @Nullable Object, X extends Throwable> {
    private static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration WORKFLOW_TASK_TIMEOUT = Duration.ofSeconds(10);

    final WorkflowClient client;
    final Class<S> type;
    final Catalog catalog;
    final String taskQueue;
    final Duration heartbeatTimeout;

    private DurableSteps(
            WorkflowClient client, Class<S> type, Catalog catalog, String taskQueue, Duration heartbeatTimeout) {
        this.client = client;
        this.type = type;
        this.catalog = catalog;
        this.taskQueue = taskQueue;
        this.heartbeatTimeout = heartbeatTimeout;
    }

    /**
     * The steps of one type. It makes no call to the server.
     *
     * @param client reaches the server and the namespace
     * @param wiring what the companion's {@code wiring()} gives
     * @param <S> the type that has the steps
     * @param <R> what a run gives
     * @param <X> what it may throw
     * @return them, on the task queue that has the full name of that type
     */
    public static <S, R extends @Nullable Object, X extends Throwable> DurableSteps<S, R, X> on(
            WorkflowClient client, Wiring<S, R, X> wiring) {
        return new DurableSteps<>(
                requireNonNull(client, "client"),
                wiring.type(),
                new Catalog(wiring),
                wiring.type().getName(),
                HEARTBEAT_TIMEOUT);
    }

    /**
     * The same on another task queue. Give the old name here when you rename or move the type, or its runs are left behind.
     *
     * @param name the queue, which no other type may use. Callers and workers must name the same one
     * @return a copy
     */
    public DurableSteps<S, R, X> withTaskQueue(String name) {
        return new DurableSteps<>(client, type, catalog, requireNonNull(name, "name"), heartbeatTimeout);
    }

    /**
     * The same, but the runs that it starts take a worker for dead after this long. That is 30 seconds otherwise. A shorter time
     * recovers sooner, and repeats healthy steps whenever the server or the network is away for longer.
     *
     * @param timeout how long a worker may be silent
     * @return a copy
     * @throws IllegalArgumentException if {@code timeout} is less than a second
     */
    public DurableSteps<S, R, X> withHeartbeatTimeout(Duration timeout) {
        if (timeout.compareTo(Duration.ofSeconds(1)) < 0) {
            throw new IllegalArgumentException("The heartbeat timeout must be at least a second: " + timeout);
        }
        return new DurableSteps<>(client, type, catalog, taskQueue, timeout);
    }

    /**
     * Starts a worker that runs the steps of any run on {@code Dispatchers.BLOCKING}, where they may block.
     *
     * @param steps implements the steps, for many runs at once
     * @return the worker, which keeps the JVM alive until it is closed
     */
    public DurableWorker serve(S steps) {
        return serve(steps, Dispatchers.BLOCKING);
    }

    /**
     * Starts a worker that runs the steps in {@code context}.
     *
     * @param steps implements the steps, for many runs at once
     * @param context a dispatcher, and any other elements
     * @return the worker, which keeps the JVM alive until it is closed
     */
    public DurableWorker serve(S steps, CoroutineContext context) {
        return new DurableWorker(this, requireNonNull(steps, "steps"), requireNonNull(context, "context"));
    }

    /**
     * Starts a run, and returns once the server has stored it. If this type has a run of that id, going on or ended, it gives
     * that one and ignores {@code inputs}. So a call that has failed or was cancelled can be made again.
     *
     * @param id your own name for the run, such as the number of an order
     * @param inputs what the companion's {@code inputs(...)} gives
     * @return the run
     * @throws IllegalArgumentException if an input is too large to be stored, or would come back changed
     */
    @Suspend
    public DurableRun<R, X> start(String id, Wiring.Inputs<S> inputs) {
        List<@Nullable Object> stored =
                catalog.store(inputs, client.getOptions().getDataConverter());
        WorkflowOptions options = WorkflowOptions.newBuilder()
                .setWorkflowId(workflowId(id))
                .setTaskQueue(taskQueue)
                .setWorkflowIdReusePolicy(WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE)
                .setWorkflowTaskTimeout(atMost(WORKFLOW_TASK_TIMEOUT))
                .build();
        WorkflowStub stub = client.newUntypedWorkflowStub(type.getSimpleName(), options);
        try {
            withContext(Dispatchers.BLOCKING, () -> stub.start(Format.VERSION, catalog.plan(heartbeatTimeout), stored));
        } catch (WorkflowExecutionAlreadyStarted joined) {
            // It is the run that was asked for.
        }
        return new DurableRun<>(this, id);
    }

    /**
     * Looks for a run that any JVM has started.
     *
     * @param id the id with which it was started
     * @return the run, going on or ended; empty if there is none, or the server no longer keeps it
     */
    @Suspend
    public Optional<DurableRun<R, X>> find(String id) {
        DurableRun<R, X> run = new DurableRun<>(this, id);
        try {
            withContext(Dispatchers.BLOCKING, () -> run.stub().describe());
            return Optional.of(run);
        } catch (WorkflowNotFoundException absent) {
            return Optional.empty();
        }
    }

    /** Temporal's ids are shared by a whole namespace. */
    String workflowId(String id) {
        return taskQueue + "/" + requireNonNull(id, "id");
    }

    /** One of Temporal's own waits for a worker, which should be no longer than that for a heartbeat. */
    Duration atMost(Duration usual) {
        return Collections.min(List.of(usual, heartbeatTimeout));
    }
}
