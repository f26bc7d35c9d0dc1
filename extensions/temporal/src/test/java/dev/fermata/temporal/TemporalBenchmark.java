package dev.fermata.temporal;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.annotation.Step;
import dev.fermata.annotation.Steps;
import dev.fermata.annotation.Undo;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Durable steps beside a workflow that is written by hand, each with a worker in a JVM of its own. See docs/performance.md. */
@Tag("machines")
public class TemporalBenchmark {
    private static final int STEPS = 5;
    private static final int RUNS = 100;
    private static final int IN_FLIGHT = 20;
    private static final int ROUNDS = 4;
    private static final int WAITING = 2_000;
    private static final String QUEUE = "by-hand";
    private static final CountDownLatch ALL_WAIT = new CountDownLatch(WAITING);

    /** A negative input makes the first step wait. */
    @Steps(inputs = "n", durable = true)
    static class Counting {
        @Step("n")
        int one(int n) {
            if (n < 0) {
                ALL_WAIT.countDown();
                awaitCancellation();
            }
            return n + 1;
        }

        @Step("n")
        int two(int n) {
            return n + 1;
        }

        @Undo("two")
        void untwo(int n) {}

        @Step("n")
        int three(int n) {
            return n + 1;
        }

        @Undo("three")
        void unthree(int n) {}

        @Step("n")
        int four(int n) {
            return n + 1;
        }

        @Step("n")
        int five(int n) {
            return n + 1;
        }
    }

    @WorkflowInterface
    public interface Count {
        @WorkflowMethod
        int count(int n);
    }

    @ActivityInterface
    public interface Next {
        int next(int n);
    }

    public static final class ByHand implements Count {
        @Override
        public int count(int n) {
            Next steps = Workflow.newActivityStub(
                    Next.class,
                    ActivityOptions.newBuilder()
                            .setStartToCloseTimeout(Duration.ofDays(1))
                            .setHeartbeatTimeout(Duration.ofSeconds(30))
                            .build());
            int total = n;
            for (int i = 0; i < STEPS; i++) {
                total = steps.next(total);
            }
            return total;
        }
    }

    public static final class Blocking implements Next {
        @Override
        public int next(int n) {
            if (n < 0) {
                ALL_WAIT.countDown();
                while (!Thread.interrupted()) {
                    LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(5));
                    Activity.getExecutionContext().heartbeat(null);
                }
            }
            return n + 1;
        }
    }

    /** A worker. It prints its threads and its heap when its input ends, and again once enough steps wait. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        WorkflowClient client = Temporal.clientOf(arguments[0]);
        if (Boolean.parseBoolean(arguments[1])) {
            DurableSteps.on(client, TemporalBenchmark_CountingCoroutines.wiring())
                    .serve(new Counting());
        } else {
            WorkerFactory factory = WorkerFactory.newInstance(client);
            Worker worker = factory.newWorker(
                    QUEUE,
                    WorkerOptions.newBuilder()
                            .setMaxConcurrentActivityExecutionSize(WAITING)
                            .build());
            worker.registerWorkflowImplementationTypes(ByHand.class);
            worker.registerActivitiesImplementations(new Blocking());
            factory.start();
        }
        System.in.readAllBytes();
        printUse();
        ALL_WAIT.await();
        printUse();
        Runtime.getRuntime().halt(0);
    }

    private static void printUse() {
        System.gc();
        System.out.println(ManagementFactory.getThreadMXBean().getThreadCount() + " threads, "
                + (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20) + " MB of heap");
    }

    private static void run(WorkflowClient client, boolean isOurs, int count, int input) throws Exception {
        var ours = DurableSteps.on(client, TemporalBenchmark_CountingCoroutines.wiring());
        Callable<Object> one = () -> {
            if (isOurs) {
                var run = runBlocking(DurableStepsCoroutines.start(
                        ours, UUID.randomUUID().toString(), TemporalBenchmark_CountingCoroutines.inputs(input)));
                return input < 0 ? input + STEPS : runBlocking(DurableRunCoroutines.await(run));
            }
            WorkflowStub stub = client.newUntypedWorkflowStub(
                    "Count", WorkflowOptions.newBuilder().setTaskQueue(QUEUE).build());
            stub.start(input);
            return input < 0 ? input + STEPS : stub.getResult(Integer.class);
        };
        ExecutorService callers = Executors.newFixedThreadPool(IN_FLIGHT);
        for (Future<Object> result : callers.invokeAll(Collections.nCopies(count, one))) {
            assertEquals(input + STEPS, result.get());
        }
        callers.shutdown();
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void compare(@TempDir Path folder) throws Exception {
        Map<Boolean, Process> workers = new TreeMap<>();
        try (Temporal temporal = new Temporal(folder)) {
            for (boolean isOurs : List.of(false, true)) {
                workers.put(
                        isOurs,
                        Temporal.java(
                                "-XX:+UseSerialGC -XX:TieredStopAtLevel=1",
                                TemporalBenchmark.class,
                                temporal.address,
                                isOurs));
            }
            for (int round = 0; round < ROUNDS; round++) {
                for (boolean isOurs : workers.keySet()) {
                    long start = System.nanoTime();
                    run(temporal.client, isOurs, RUNS, 0);
                    System.out.printf(
                            "%s, round %d: %.0f steps a second%n",
                            nameOf(isOurs), round, RUNS * STEPS * 1e9 / (System.nanoTime() - start));
                }
            }
            for (boolean isOurs : workers.keySet()) {
                workers.get(isOurs).getOutputStream().close();
                System.out.println(nameOf(isOurs) + ", idle: "
                        + workers.get(isOurs).inputReader().readLine());
                run(temporal.client, isOurs, WAITING, -1);
                System.out.println(nameOf(isOurs) + ", with " + WAITING + " steps waiting: "
                        + workers.get(isOurs).inputReader().readLine());
            }
        } finally {
            workers.values().forEach(Process::destroyForcibly);
        }
    }

    private static String nameOf(boolean isOurs) {
        return isOurs ? "Fermata" : "By hand";
    }
}
