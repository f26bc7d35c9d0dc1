package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.PROCESSOR;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.path;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A library and a shop that calls and overrides it, each with the companions of the release or with today's. */
@Timeout(120)
class ReleasedCompanionsTest {
    private static Project project;
    private static List<String> files;

    @BeforeAll
    static void build(@TempDir Path folder) throws Exception {
        project = new Project(folder);
        files = project.adopt("released");
        asReleased("library", "old-library", RUNTIME);
        asToday("library", "new-library", RUNTIME);
        asReleased("shop", "old-shop-for-old", path(RUNTIME, "old-library"));
        asReleased("shop", "old-shop-for-new", path(RUNTIME, "new-library"));
        asToday("shop", "new-shop-for-old", path(RUNTIME, "old-library"));
        asToday("shop", "new-shop-for-new", path(RUNTIME, "new-library"));
    }

    private static void asReleased(String part, String classes, String classPath) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", classes));
        arguments.addAll(filesIn("source/" + part));
        arguments.addAll(filesIn("companions/" + part));
        assertEquals(QUIET, project.tool("javac", arguments.toArray(String[]::new)));
    }

    private static void asToday(String part, String classes, String classPath) throws Exception {
        assertEquals(
                QUIET, project.javac(PROCESSOR, List.of("-cp", classPath, "-d", classes), filesIn("source/" + part)));
    }

    private static List<String> filesIn(String folder) {
        return files.stream().filter(file -> Path.of(file).startsWith(folder)).toList();
    }

    @Test
    void stepsAreInheritedFromAReleasedJarThatHasDebugInformationAndOtherwiseTheCureIsNamed() throws Exception {
        List<String> debuggable = new ArrayList<>(List.of("-g", "-proc:none", "-cp", RUNTIME, "-d", "debug-library"));
        debuggable.addAll(filesIn("source/library"));
        debuggable.addAll(filesIn("companions/library"));
        assertEquals(QUIET, project.tool("javac", debuggable.toArray(String[]::new)));
        List<String> source = List.of(project.write(
                "Express.java",
                "@dev.fermata.annotation.Steps(inputs = \"item\") interface Express extends library.Delivery {}"));

        assertEquals(
                QUIET,
                project.javac(PROCESSOR, List.of("-cp", path(RUNTIME, "debug-library"), "-d", "express"), source));
        String refusal = project.javac(PROCESSOR, List.of("-cp", path(RUNTIME, "old-library"), "-d", "refused"), source)
                .output();
        assertTrue(refusal.contains("The step pack of Delivery has lost the names of its parameters"), refusal);
    }

    @ParameterizedTest(name = "{0} runs on {1}")
    @CsvSource({
        "old-shop-for-old, old-library",
        "old-shop-for-old, new-library",
        "old-shop-for-new, new-library",
        "new-shop-for-old, old-library",
        "new-shop-for-old, new-library",
        "new-shop-for-new, new-library",
        "new-shop-for-new, old-library"
    })
    void theShopPrintsWhatItDidOnTheReleasedRuntime(String shop, String library) throws Exception {
        for (String mode : List.of("-Dfermata.asWritten=false", "-Dfermata.asWritten=true")) {
            assertEquals(
                    List.of(
                            "<a=a12#shelf!##> 3",
                            "plain, by hand",
                            "no key",
                            "b24#shelf!!!## int",
                            "[[x]]",
                            "8 [first, k0, k1]"),
                    project.tool("java", mode, "-cp", path(RUNTIME, library, shop), "shop.Main")
                            .orFail()
                            .lines()
                            .filter(line -> !line.startsWith("Fermata: as-written"))
                            // The fixture's hand-written twin and its plain body give different words on purpose.
                            .map(line -> mode.endsWith("true") ? line.replace("as written", "by hand") : line)
                            .toList());
        }
    }
}
