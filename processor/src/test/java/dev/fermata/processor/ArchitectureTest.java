package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the directions that docs/architecture.md gives. */
class ArchitectureTest {
    private static final Pattern IMPORT = Pattern.compile(
            "(?m)^import (?:static )?(?:dev\\.fermata\\.processor\\.([a-z]+)\\.|(com\\.sun\\.source|javax\\.lang\\.model\\.(?:type|util))|(com\\.palantir))");

    private static final Map<String, Set<String>> MAY_USE = Map.of(
            "report", Set.of(),
            "model", Set.of("report"),
            "query", Set.of("report", "javac"),
            "check", Set.of("report", "query", "javac"),
            "shadow", Set.of("query", "javac"),
            "read", Set.of("report", "model", "query", "javac"),
            "lower", Set.of("model"),
            "write", Set.of("model", "javapoet"));

    @Test
    void packagesDependOneWay() throws IOException {
        for (Map.Entry<String, Set<String>> rule : MAY_USE.entrySet()) {
            Set<String> used = new HashSet<>();
            try (Stream<Path> files = Files.list(Path.of("src/main/java/dev/fermata/processor", rule.getKey()))) {
                for (Path file : files.toList()) {
                    IMPORT.matcher(Files.readString(file))
                            .results()
                            .forEach(found -> used.add(
                                    found.group(1) != null
                                            ? found.group(1)
                                            : found.group(2) != null ? "javac" : "javapoet"));
                }
            }
            used.remove(rule.getKey());
            assertEquals(rule.getValue(), used, rule.getKey());
        }
    }
}
