package dev.fermata.it.language;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import support.Execution;

/** One in-process run of javac with the processor, and what it said. */
record Compiled(Path classes, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    /** Compiles against the test class path, on which javac also finds the processor. */
    static Compiled of(List<Path> sources, Path work, String... more) throws IOException {
        Path classes = Files.createTempDirectory(work, "classes");
        String classPath = System.getProperty("java.class.path");
        List<String> options = new ArrayList<>(List.of(
                "-Xlint:all",
                "-Xmaxwarns",
                "100000",
                "-processorpath",
                classPath,
                "-classpath",
                classPath,
                "-d",
                classes.toString()));
        options.addAll(List.of(more));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(diagnostics, null, StandardCharsets.UTF_8)) {
            javac.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
            return new Compiled(classes, diagnostics.getDiagnostics());
        }
    }

    List<Diagnostic<? extends JavaFileObject>> errors() {
        return diagnostics.stream()
                .filter(d -> d.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    /** The errors, and the warnings in generated code. */
    List<String> complaints() {
        return diagnostics.stream()
                .filter(d -> d.getKind() == Diagnostic.Kind.ERROR
                        || (d.getKind() != Diagnostic.Kind.NOTE
                                && d.getSource() != null
                                && d.getSource().getName().endsWith("Coroutines.java")))
                .map(Object::toString)
                .toList();
    }

    /** How the machine of {@code cases.name} departs from the method as written, in the first mode in which it does. */
    Optional<String> difference(String name, List<Execution.Mode> modes) throws Exception {
        Execution oracle = Execution.of(name, classes, Execution.Mode.ORACLE);
        for (Execution.Mode mode : modes) {
            Optional<String> difference = Execution.of(name, classes, mode).differenceFrom(oracle);
            if (difference.isPresent()) {
                return Optional.of(mode + ": " + difference.get());
            }
        }
        return Optional.empty();
    }
}
