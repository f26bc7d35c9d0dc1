package dev.fermata.benchmarks.report;

import static java.util.Objects.requireNonNull;

import dev.fermata.benchmarks.workloads.Calls;
import dev.fermata.benchmarks.workloads.Flows;
import dev.fermata.benchmarks.workloads.GeneratorInPlace;
import dev.fermata.benchmarks.workloads.GeneratorShared;
import dev.fermata.benchmarks.workloads.Launch;
import dev.fermata.benchmarks.workloads.LoggedResume;
import dev.fermata.benchmarks.workloads.NumericLoop;
import dev.fermata.benchmarks.workloads.PingPong;
import dev.fermata.benchmarks.workloads.Resume;
import dev.fermata.benchmarks.workloads.StepCalls;
import dev.fermata.benchmarks.workloads.Timeouts;
import dev.fermata.benchmarks.workloads.Transfer;
import dev.fermata.benchmarks.workloads.Yield;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A workload under JMH. Fermata and its baseline take turns, so that a noisy minute falls on both. */
record SteadyState(String name, Class<?> workload, String variant, double target) implements Comparison {
    static final List<Comparison> ALL = List.of(
            new SteadyState("Three nested calls", Calls.class, "", 0.92),
            new SteadyState("Interface step, 1 implementation", StepCalls.class, "1", 0.8),
            new SteadyState("Interface step, 3 implementations", StepCalls.class, "3", 0.8),
            new SteadyState("Interface step, 8 implementations", StepCalls.class, "8", 1.0),
            new SteadyState("Suspend and resume, depth 1", Resume.class, "1", 0.8),
            new SteadyState("Suspend and resume, depth 10", Resume.class, "10", 0.9),
            new SteadyState("Suspend and resume, two keys in the MDC", LoggedResume.class, "", 1.0),
            new SteadyState("Generator of 1,000, in place", GeneratorInPlace.class, "", 0.5),
            new SteadyState("Generator of 1,000, shared consumer", GeneratorShared.class, "", 1.0),
            new SteadyState("Launch and join, one thread", Launch.class, "loop", 0.7),
            new SteadyState("Launch and join, default pool", Launch.class, "pool", 0.9),
            new SteadyState("Yield", Yield.class, "", 0.7),
            new SteadyState("Rendezvous round trip", PingPong.class, "", 0.7),
            new SteadyState("Buffered channel, two threads", Transfer.class, "", 0.8),
            new SteadyState("Timeout, body answers at once", Timeouts.class, "false", 0.7),
            new SteadyState("Timeout, body suspends", Timeouts.class, "true", 0.7),
            new SteadyState("Numeric loop, against plain Java", NumericLoop.class, "", 1.1),
            new SteadyState("Flow: map, filter and sum", Flows.class, "pipeline", 1.0),
            new SteadyState("Flow: the same by for-each", Flows.class, "loop", 0.8),
            new SteadyState("Flow: buffer between two threads", Flows.class, "hop", 0.6),
            new SteadyState("Flow: mapConcurrent", Flows.class, "concurrent", 0.8),
            new SteadyState("Flow: nested flatMap", Flows.class, "nested", 0.7));

    private static final int FORKS = 3;

    /** JMH gives it to its forks. */
    private static final String CLASS_PATH = "java.class.path";

    /** The further contenders that a workload may have, by the names of their methods. */
    private static final Map<String, String> OTHERS =
            Map.of("future", "futures", "threads", Row.THREADS, "reactor", "Reactor");

    @Override
    public Row measure() throws RunnerException {
        String classPath = System.getProperty(CLASS_PATH);
        if (workload == LoggedResume.class) {
            System.setProperty(CLASS_PATH, classPath + File.pathSeparator + System.getProperty("lib") + "/logging/*");
        }
        try {
            return measureForks();
        } finally {
            System.setProperty(CLASS_PATH, classPath);
        }
    }

    private Row measureForks() throws RunnerException {
        List<Row.Figure> ours = new ArrayList<>();
        List<Row.Figure> baseline = new ArrayList<>();
        for (int i = 0; i < FORKS; i++) {
            ours.add(fork("fermata"));
            baseline.add(fork(has("kotlin") ? "kotlin" : "plain"));
        }
        Map<String, Row.Figure> others = new HashMap<>();
        for (Map.Entry<String, String> other : OTHERS.entrySet()) {
            if (has(other.getKey())
                    && (Comparison.hasVirtualThreads() || !other.getValue().equals(Row.THREADS))) {
                others.put(other.getValue(), fork(other.getKey()));
            }
        }
        return new Row(name, target, median(ours), median(baseline), others);
    }

    private boolean has(String contender) {
        return Arrays.stream(workload.getMethods())
                .anyMatch(method -> method.getName().equals(contender));
    }

    private static Row.Figure median(List<Row.Figure> forks) {
        return Row.Figure.of(
                forks.stream().map(Row.Figure::value).toList(),
                "ns",
                Comparison.median(forks.stream().map(Row.Figure::bytes).toList()));
    }

    /** The heap is touched first, or its page faults would be charged to whoever allocates. */
    private static String[] jvmArguments() {
        List<String> arguments =
                new ArrayList<>(List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch", "-XX:+UseG1GC"));
        if (Runtime.version().feature() >= 24) {
            arguments.add("--sun-misc-unsafe-memory-access=allow"); // JMH's warnings would break up the table.
        }
        return arguments.toArray(String[]::new);
    }

    /** The fastest of several short iterations, since other load on the machine can only add time. */
    private Row.Figure fork(String contender) throws RunnerException {
        RunResult result = new Runner(new OptionsBuilder()
                        .include(Pattern.quote(workload.getName() + "." + contender) + "$")
                        .param("variant", variant)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(1)
                        .jvmArgs(jvmArguments())
                        .warmupIterations(5)
                        .warmupTime(TimeValue.milliseconds(400))
                        .measurementIterations(8)
                        .measurementTime(TimeValue.milliseconds(120))
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
        return Row.Figure.of(
                List.of(result.getPrimaryResult().getStatistics().getMin()),
                "ns",
                requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                        .getScore());
    }
}
