package dev.fermata.benchmarks.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A fresh javac with the processor, against one without it on the same sources. */
record CompileTime(String name, int suspending, double target) implements Comparison {
    static final List<Comparison> ALL = List.of(
            new CompileTime("Compile 1,000 classes, none suspending", 0, 1.1),
            new CompileTime("Compile 1,000 classes, 100 suspending", 100, 1.5),
            new Growth());

    private static final int CLASSES = 1000;
    private static final int RUNS = 3;

    @Override
    public Row measure() throws IOException, InterruptedException {
        List<Double> with = new ArrayList<>();
        List<Double> without = new ArrayList<>();
        try (SampleProject project = new SampleProject(CLASSES, suspending)) {
            for (int i = 0; i < RUNS; i++) {
                with.add(project.compile(true));
                without.add(project.compile(false));
            }
        }
        return Row.of(name, target, "ms", Comparison.median(with), Comparison.median(without));
    }

    /** Growth is at most linear if a class costs no more in the large project than in the small one. */
    private static final class Growth implements Comparison {
        @Override
        public String name() {
            return "Compile each of 1,000 suspending classes, against each of 100";
        }

        @Override
        public Row measure() throws IOException, InterruptedException {
            return Row.of(name(), 1.0, "ms", perClass(CLASSES), perClass(CLASSES / 10));
        }

        private static double perClass(int classes) throws IOException, InterruptedException {
            try (SampleProject project = new SampleProject(classes, classes)) {
                return project.compile(true) / classes;
            }
        }
    }
}
