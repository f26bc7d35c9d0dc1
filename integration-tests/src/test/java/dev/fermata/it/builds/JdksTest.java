package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.PROCESSOR;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.REPOSITORY;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.contents;
import static dev.fermata.it.builds.Project.path;
import static dev.fermata.it.builds.Project.setting;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One set of jars under each supported javac. */
@Tag("slow")
@Timeout(300)
class JdksTest {
    @ParameterizedTest
    @CsvSource({"jdk17,,jdk17", "jdk21,,jdk21", "jdk25,,jdk25", "jdk25,--release=17,jdk17"})
    void compilesWithoutAWarningAndRuns(String compiler, String option, String runner, @TempDir Path folder)
            throws Exception {
        Project project = new Project(folder, setting(compiler));
        List<String> sources = new ArrayList<>(project.adopt("hello"));
        try (Stream<Path> goldens = Files.list(REPOSITORY.resolve("processor/src/test/golden"))) {
            goldens.map(Path::toString)
                    // SignIn draws a warning for having no @Steps, and CleanUp for its finally block.
                    .filter(name -> !name.matches(".*(Coroutines|SignIn|CleanUp)\\.java"))
                    .forEach(sources::add);
        }
        List<String> options = new ArrayList<>(List.of("-cp", RUNTIME, "-d", "out"));
        options.addAll(Stream.ofNullable(option).toList());
        assertEquals(QUIET, project.javac(PROCESSOR, options, sources));
        assertEquals(
                contents(REPOSITORY.resolve("processor/src/test/golden")).get("RetryCoroutines.java"),
                contents(folder.resolve("generated/golden")).get("RetryCoroutines.java"));
        assertEquals(
                new Project.Run(0, "Hello, Ada!"),
                new Project(folder, setting(runner)).tool("java", "-cp", path(RUNTIME, "out"), "hello.Greeter"));
    }
}
