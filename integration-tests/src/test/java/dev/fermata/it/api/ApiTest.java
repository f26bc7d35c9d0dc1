package dev.fermata.it.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the runtime to {@code api.txt} and to the directions in docs/architecture.md. */
class ApiTest {
    private static final Path LISTING = Path.of("../api.txt");
    private static final List<String> LAYERS = List.of(
            "dev.fermata.annotation",
            "dev.fermata.convention",
            "dev.fermata.threads",
            "dev.fermata.core",
            "dev.fermata.linkage",
            "dev.fermata",
            "dev.fermata.test");

    /** These share the layer of {@code dev.fermata}, whose sealed types must name their implementations. */
    private static final List<String> KERNEL = Stream.of(
                    "support", "frames", "jobs", "timers", "dispatch", "waits", "coroutines", "channels")
            .map(name -> "dev.fermata.internal." + name)
            .toList();

    private static Path jar(String module) {
        return Path.of(
                "..",
                module,
                "target",
                "fermata-" + Path.of(module).getFileName() + "-" + System.getProperty("fermata.version") + ".jar");
    }

    @Test
    void thePublicNamesAreThoseListed() throws Exception {
        String actual = ApiListing.of(List.of(jar("annotations"), jar("runtime"), jar("extensions/flow")));
        if (Boolean.getBoolean("api.update")) {
            update(LISTING, actual);
        }
        assertIterableEquals(
                Files.readAllLines(LISTING),
                actual.lines().toList(),
                "The API has changed. A listed line must stay; to add lines, build with -Dapi.update");
    }

    private static void update(Path listing, String actual) throws IOException {
        assertEquals(
                List.of(),
                ApiListing.removals(Files.readString(listing), actual),
                "Released programs may use these names, so they must stay as they are");
        Files.writeString(listing, actual);
    }

    @Test
    void anUpdateAddsNamesAndRefusesToRemoveOne(@TempDir Path folder) throws IOException {
        Path listing = Files.writeString(folder.resolve("api.txt"), "A\n    a(): int\n\nB\n    b(): int\n");
        String grown = "A\n    a(): int\n    b(): int\n\nB\n    b(): int\n";
        update(listing, grown);

        AssertionError refusal = assertThrows(AssertionError.class, () -> update(listing, "A\n    b(): int\n\nB\n"));

        assertTrue(refusal.getMessage().endsWith("<[A    a(): int, B    b(): int]>"), refusal.getMessage());
        assertEquals(grown, Files.readString(listing));
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(out, out, "-verbose:package", "../runtime/target/classes/dev");
        List<MatchResult> uses = Pattern.compile("(?m)^ +(dev\\.fermata\\S*) +-> (dev\\.fermata\\S*)")
                .matcher(report.toString())
                .results()
                .toList();
        assertFalse(uses.isEmpty(), report::toString);
        for (MatchResult use : uses) {
            String user = use.group(1);
            String used = use.group(2);
            if (KERNEL.contains(user) && KERNEL.contains(used)) {
                assertTrue(KERNEL.indexOf(used) < KERNEL.indexOf(user), use::group);
            } else {
                assertTrue(layer(used) >= 0 && layer(used) <= layer(user), use::group);
            }
        }
    }

    private static int layer(String name) {
        // A frame calls on dev.fermata.debug, some of whose classes are frames.
        return LAYERS.indexOf(KERNEL.contains(name) ? "dev.fermata" : name.replace(".debug", ".core"));
    }
}
