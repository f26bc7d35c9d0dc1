package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Eclipse's compiler shows the processor no bodies, so its companions run the methods as written. */
@Timeout(120)
class EclipseCompilerTest {
    static final String NOTICE = "was built by an editor";

    /** What {@code consumers/editor} prints. */
    static final String SHOP =
            "[zeal tea, checked, paid 3, tick 2, tick 4, null, ada edition one at 1225, zeal jam, checked,"
                    + " release stock of jam, declined, cheap b, 3!, [o, k]]";

    static final String LIBRARIES = path(
            RUNTIME,
            REPOSITORY
                    .resolve("extensions/flow/target/fermata-flow-" + VERSION + ".jar")
                    .toString());

    private final Project project;

    EclipseCompilerTest(@TempDir Path folder) {
        project = new Project(folder);
    }

    /** It runs without javac's classes, as it may in an editor. */
    private Run ecj(String classPath, String source) throws Exception {
        return project.tool(
                "java",
                "-XX:TieredStopAtLevel=1",
                "--limit-modules=java.se,jdk.zipfs",
                "-cp",
                path(tools("ecj"), PROCESSOR),
                "org.eclipse.jdt.internal.compiler.batch.Main",
                "-17",
                "-nowarn",
                "-cp",
                classPath,
                "-processorpath",
                PROCESSOR,
                "-d",
                "eclipse",
                "-s",
                "eclipse",
                source);
    }

    private List<String> signatures(String classes) throws Exception {
        return project.tool("javap", "-cp", classes, "shop.ShopCoroutines", "shop.Shop_CheckoutCoroutines")
                .orFail()
                .lines()
                .sorted()
                .toList();
    }

    @Test
    void itsCompanionsHaveTheSameSignaturesAndResults() throws Exception {
        String source = project.adopt("editor").get(0);
        assertEquals(QUIET, project.javac("-cp", LIBRARIES, "-d", "javac", source));
        assertEquals(QUIET, ecj(LIBRARIES, source));

        assertEquals(signatures("javac"), signatures("eclipse"));
        assertEquals(
                SHOP,
                project.tool("java", "-cp", path(LIBRARIES, "javac"), "shop.Shop")
                        .orFail());
        List<String> lines = project.tool("java", "-cp", path(LIBRARIES, "eclipse"), "shop.Shop")
                .orFail()
                .lines()
                .toList();
        assertEquals(List.of(SHOP), lines.subList(1, lines.size()));
        assertTrue(lines.get(0).contains(NOTICE), lines::toString);
        String companion = Files.readString(project.folder.resolve("eclipse/shop/ShopCoroutines.java"));
        Stream.of("Finds the {@code Comparable greatest}.", "Its result: that item", "@param items what to choose from")
                .forEach(doc -> assertTrue(companion.contains(doc), companion));
    }

    @Test
    void stepsFromAJarKeepTheirOrderAndAMistakeIsNamed() throws Exception {
        String library = project.write("p/Base.java", "package p; " + IMPORTS + """
                public interface Base {
                    @Step default String zeta(String text) { delay(1); return text + "z"; }
                    @Step default String alpha(String zeta) { return zeta + "a"; }
                }""");
        assertEquals(QUIET, project.javac("-cp", RUNTIME, "-d", "library", library));
        String source = project.write("App.java", IMPORTS + """
                @Steps(inputs = "text") class App implements p.Base {
                    @Step String last(String alpha) { return alpha + "!"; }
                    public static void main(String[] a) { System.out.println(runBlocking(AppCoroutines.run(new App(), ""))); }
                }""");

        assertEquals(QUIET, ecj(path(RUNTIME, "library"), source));
        String output = project.tool("java", "-cp", path(RUNTIME, "library", "eclipse"), "App")
                .orFail();
        assertTrue(output.endsWith("za!"), output);

        project.edit(source, "(String alpha) { return alpha", "(String alpah) { return alpah");
        output = ecj(path(RUNTIME, "library"), source).output();
        assertTrue(output.contains("[fermata:steps]") && output.contains("Did you mean alpha?"), output);
    }
}
