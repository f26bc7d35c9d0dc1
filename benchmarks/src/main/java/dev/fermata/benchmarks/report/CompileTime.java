package dev.fermata.benchmarks.report;

import dev.fermata.benchmarks.report.SampleProject.With;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A fresh javac with the processor, against one without it on the same sources. */
record CompileTime(String name, int suspending, double target) implements Comparison {
    static final List<Comparison> ALL = List.of(
            new CompileTime("Compile 1,000 classes, none suspending", 0, 1.05),
            new CompileTime("Compile 1,000 classes, 100 suspending", 100, 1.3),
            new Growth());

    private static final int CLASSES = 1000;
    private static final int RUNS = 3;

    @Override
    public Row measure() throws IOException, InterruptedException {
        List<Double> with = new ArrayList<>();
        List<Double> without = new ArrayList<>();
        List<Double> empty = new ArrayList<>();
        try (SampleProject project = new SampleProject(CLASSES, suspending)) {
            for (int i = 0; i < RUNS; i++) {
                with.add(project.compile(With.FERMATA));
                without.add(project.compile(With.NOTHING));
                empty.add(project.compile(With.EMPTY_PROCESSOR));
            }
        }
        return new Row(
                name,
                Target.of(target),
                Row.Figure.of(with, "ms"),
                Row.Figure.of(without, "ms"),
                Map.of("an empty processor", Row.Figure.of(empty, "ms")));
    }

    /** Growth is at most linear if a class costs no more in the large project than in the small one. */
    private static final class Growth implements Comparison {
        @Override
        public String name() {
            return "Compile each of 1,000 suspending classes, against each of 100";
        }

        @Override
        public Row measure() throws IOException, InterruptedException {
            return new Row(name(), Target.of(1.0), perClass(CLASSES), perClass(CLASSES / 10), Map.of());
        }

        private static Row.Figure perClass(int classes) throws IOException, InterruptedException {
            try (SampleProject project = new SampleProject(classes, classes)) {
                return Row.Figure.of(List.of(project.compile(With.FERMATA) / classes), "ms");
            }
        }
    }
}
