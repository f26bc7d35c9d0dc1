package dev.fermata.benchmarks.report;

import dev.fermata.benchmarks.peers.KotlinFirstRun;
import dev.fermata.benchmarks.workloads.FirstRun;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The whole life of a JVM that runs one {@code runBlocking} with a delay, with only the jars that it needs. */
final class StartUp implements Comparison {
    private static final int RUNS = 31;

    @Override
    public String name() {
        return "JVM start to the end of a first delay";
    }

    @Override
    public Row measure() throws IOException, InterruptedException {
        List<Double> ours = new ArrayList<>();
        List<Double> kotlin = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            ours.add(time(FirstRun.class, Tool.jars("fermata-runtime", "fermata-annotations")));
            kotlin.add(time(KotlinFirstRun.class, Tool.jars("kotlinx-coroutines-core-jvm", "kotlin-stdlib")));
        }
        return new Row(name(), 1.0, Row.Figure.of(ours, "ms"), Row.Figure.of(kotlin, "ms"), Map.of());
    }

    private static double time(Class<?> program, String jars) throws IOException, InterruptedException {
        String classes = Tool.ownClasses();
        Tool java = Tool.run("java", List.of("-cp", classes + File.pathSeparator + jars, program.getName()));
        if (!java.output().equals("done")) {
            throw new AssertionError(program + " printed " + java.output());
        }
        return java.millis();
    }
}
