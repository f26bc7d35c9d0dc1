package dev.fermata.processor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the directions that docs/architecture.md gives. */
class ArchitectureTest {
    private static final String ROOT = "dev.fermata.processor.";
    private static final Pattern USE =
            Pattern.compile("(?m)^ +dev\\.fermata\\.processor\\.([\\w.]+)\\S* +-> ([\\w.]+)");

    /** A package may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "report",
            "code",
            "model",
            "lower",
            "write",
            "query",
            "shadow",
            "facts",
            "check",
            "link",
            "read.scope",
            "read.expression",
            "read.statement",
            "read.closure",
            "read.steps",
            "read",
            "outline",
            "");

    /** The types of the model, which hold each other as the constructs of Java do. */
    private static final Set<String> RECURSIVE_DATA = Set.of(
            "code.Code", "code.Copied", "code.Mark", "code.Stmt", "code.Syntax", "code.Text", "code.Type", "code.Var");

    /** For each top-level class of the processor, the others that its class files refer to. */
    private static final Map<String, Set<String>> USES = readUses();

    private static Map<String, Set<String>> readUses() {
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        java.util.spi.ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(out, out, "-verbose:class", "-filter:none", "target/classes/dev");
        Map<String, Set<String>> uses = new TreeMap<>();
        USE.matcher(report.toString())
                .results()
                .forEach(use -> uses.computeIfAbsent(use.group(1), unused -> new TreeSet<>())
                        .add(use.group(2).replace(ROOT, "")));
        uses.forEach((user, used) -> used.remove(user));
        assertTrue(uses.getOrDefault("Rounds", Set.of()).contains("Translation"), report::toString);
        return uses;
    }

    private static int layerOf(String type) {
        return LAYERS.indexOf(type.substring(0, Math.max(0, type.lastIndexOf('.'))));
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        USES.forEach((user, used) -> {
            assertNotEquals(-1, layerOf(user), user);
            used.stream()
                    .filter(USES::containsKey)
                    .forEach(type -> assertTrue(layerOf(type) <= layerOf(user), user + " uses " + type));
        });
    }

    @Test
    void noClassesFormACycle() {
        Map<String, Set<String>> left = new TreeMap<>(USES);
        boolean shrunk = true;
        while (shrunk) {
            Set<String> before = Set.copyOf(left.keySet());
            shrunk = left.entrySet()
                    .removeIf(entry -> entry.getValue().stream()
                            .noneMatch(used -> before.contains(used)
                                    && !RECURSIVE_DATA.containsAll(List.of(entry.getKey(), used))));
        }
        assertEquals(Set.of(), left.keySet(), "These lie on a cycle, or lead to one");
    }

    @ParameterizedTest
    @CsvSource({
        "(com\\.sun\\.source|javax\\.lang\\.model\\.(type|util))\\..*, (query|shadow|facts|check|link|read|outline)\\..*|\\w+",
        "com\\.palantir\\..*, write\\..*",
        "(lower|write)\\..*, (lower|write)\\..*|\\w+"
    })
    void onlySomePackagesUse(String restricted, String allowed) {
        List<String> users = USES.keySet().stream()
                .filter(user -> USES.get(user).stream().anyMatch(used -> used.matches(restricted)))
                .toList();

        assertFalse(users.isEmpty());
        assertEquals(
                List.of(), users.stream().filter(user -> !user.matches(allowed)).toList());
    }
}
