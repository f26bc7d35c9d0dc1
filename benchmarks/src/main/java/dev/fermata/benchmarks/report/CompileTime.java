package dev.fermata.benchmarks.report;

import dev.fermata.benchmarks.report.SampleProject.With;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A fresh javac with the processor, against one with an empty processor or with none on the same sources. */
record CompileTime(String name, int suspending, With baseline, double target) implements Comparison {
    static final List<Comparison> ALL = List.of(
            new CompileTime(
                    "Compile 1,000 classes, none suspending, against an empty processor",
                    0,
                    With.EMPTY_PROCESSOR,
                    1.05),
            new CompileTime("Compile 1,000 classes, 100 suspending", 100, With.NOTHING, 1.35),
            new Growth());

    private static final int CLASSES = 1000;
    private static final int RUNS = 3;

    @Override
    public Row measure() throws IOException, InterruptedException {
        List<Double> with = new ArrayList<>();
        List<Double> without = new ArrayList<>();

        try (SampleProject project = new SampleProject(CLASSES, suspending)) {
            for (int i = 0; i < RUNS; i++) {
                with.add(project.compile(With.FERMATA));
                without.add(project.compile(baseline));
            }
        }
        return new Row(name, target, Row.Figure.of(with, "ms"), Row.Figure.of(without, "ms"), Map.of());
    }

    /** Growth is at most linear if a class costs no more in the large project than in the small one. */
    private static final class Growth implements Comparison {
        @Override
        public String name() {
            return "Compile each of 1,000 suspending classes, against each of 100";
        }

        @Override
        public Row measure() throws IOException, InterruptedException {
            return new Row(name(), 1.0, perClass(CLASSES), perClass(CLASSES / 10), Map.of());
        }

        private static Row.Figure perClass(int classes) throws IOException, InterruptedException {
            try (SampleProject project = new SampleProject(classes, classes)) {
                return Row.Figure.of(List.of(project.compile(With.FERMATA) / classes), "ms");
            }
        }
    }
}
