package dev.fermata.it.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** In the manual's list of errors, each wrong example draws its section's code, and each right one draws nothing. */
class ErrorExamplesTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("(?s)## (fermata:\\S+)\n\n```java\n(.*?)// Wrong\n(.*?)(?:// Right\n(.*?))?```");
    private static final Pattern REPEATED = Pattern.compile("(.*)// written out (\\d+) times");
    private static final String IMPORTS = """
            import dev.fermata.*; import dev.fermata.annotation.*; import dev.fermata.core.*; import dev.fermata.flow.*;
            import java.util.*; import java.util.concurrent.Future; import static dev.fermata.Coroutines.*;
            import lombok.NonNull; import org.springframework.transaction.annotation.Transactional;
            import reactor.core.publisher.Mono; import static reactor.core.publisher.Mono.awaitMono;
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> examples() throws IOException {
        return EXAMPLE.matcher(Files.readString(Path.of("../docs/errors.md")))
                .results()
                .map(found -> Arguments.of(
                        found.group(1), found.group(2), found.group(3), found.group(4) == null ? "" : found.group(4)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void theWrongOneIsReportedAndTheRightOneIsNot(String code, String shared, String wrong, String right)
            throws IOException {
        String whole =
                REPEATED.matcher(wrong).replaceAll(line -> line.group(1).repeat(Integer.parseInt(line.group(2))));
        assertEquals(Set.of(code), verdicts(shared + whole));
        assertEquals(Set.of(), verdicts(shared + right));
    }

    private Set<String> verdicts(String members) throws IOException {
        Path here = Files.createTempDirectory(folder, "example");
        // The processor knows these libraries' types by name alone.
        Path[] files = {
            Files.writeString(here.resolve("Foo.java"), "package p; " + IMPORTS + "class Foo {\n" + members + "}"),
            Files.writeString(here.resolve("NonNull.java"), "package lombok; public @interface NonNull {}"),
            Files.writeString(
                    here.resolve("Transactional.java"),
                    "package org.springframework.transaction.annotation; public @interface Transactional {}"),
            Files.writeString(here.resolve("Mono.java"), """
                    package reactor.core.publisher;
                    public interface Mono<T> {
                        java.util.concurrent.CompletableFuture<T> toFuture();
                        @dev.fermata.annotation.Suspend static <T> T awaitMono(Mono<T> mono) { return null; }
                    }""")
        };
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(null, null, null)) {
            JavaCompiler.CompilationTask task = javac.getTask(
                    null,
                    manager,
                    messages,
                    List.of("-processor", "dev.fermata.processor.FermataProcessor", "-d", here.toString()),
                    null,
                    manager.getJavaFileObjects(files));
            task.call();
        }
        return messages.getDiagnostics().stream()
                .map(message -> message.getMessage(Locale.ROOT).replaceFirst("(?s)^\\[(fermata:.*?)].*", "$1"))
                .collect(Collectors.toSet());
    }
}
