package dev.fermata.it.builds;

import static dev.fermata.it.builds.Project.IMPORTS;
import static dev.fermata.it.builds.Project.PROCESSOR;
import static dev.fermata.it.builds.Project.QUIET;
import static dev.fermata.it.builds.Project.RUNTIME;
import static dev.fermata.it.builds.Project.path;
import static dev.fermata.it.builds.Project.tools;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lombok and AutoValue beside the processor. */
@Timeout(120)
class OtherProcessorsTest {
    private static final List<String> OPTIONS = List.of(
            // Later JVMs warn that Lombok uses Unsafe, and earlier ones do not know the switch.
            "-J-XX:+IgnoreUnrecognizedVMOptions",
            "-J--sun-misc-unsafe-memory-access=allow",
            "-Xlint:-processing",
            "-d",
            "out",
            "-cp",
            path(RUNTIME, tools("lombok", "auto-value-annotations")));

    private final Project project;

    OtherProcessorsTest(@TempDir Path folder) {
        project = new Project(folder);
    }

    private static String beside(String tool, boolean isFirst) {
        return isFirst ? path(tools(tool), PROCESSOR) : path(PROCESSOR, tools(tool));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatLombokAddsWorksInSuspendingBodies(boolean isFirst) throws Exception {
        assertEquals(QUIET, project.javac(beside("lombok", isFirst), OPTIONS, project.adopt("lombok")));
        assertEquals(
                List.of(
                        "shop.Checkout",
                        "Order(item=tea, count=3, tags=[green])",
                        "tea x4 at 7",
                        "till 2, code b",
                        "paid: A1",
                        "sneaky",
                        "[x] 8 HIGH=9"),
                project.tool("java", "-cp", path(RUNTIME, "out"), "shop.Checkout")
                        .orFail()
                        .lines()
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anErrorBesideLombokIsOnTheUsersLine(boolean isFirst) throws Exception {
        String source = project.write("Bad.java", IMPORTS + """
                @lombok.Data class Before { int a; }
                class Bad {
                    private static class Secret {}
                    @Suspend void m() {
                        Secret secret = new Secret() {};
                        delay(new Before().getA());
                    }
                }""");
        String output = project.javac(beside("lombok", isFirst), OPTIONS, List.of(source))
                .output();
        assertTrue(
                output.startsWith("Bad.java:6: error: [fermata:unnameable-type]") && output.endsWith("1 error"),
                output);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatAutoValueGeneratesWorksInSuspendingBodies(boolean isFirst) throws Exception {
        assertEquals(QUIET, project.javac(beside("auto-value", isFirst), OPTIONS, project.adopt("auto-value")));
        assertEquals(
                List.of("Money{cents=5, currency=GBP}", "Money{cents=250, currency=EUR}"),
                project.tool("java", "-cp", path(RUNTIME, "out"), "bank.Money")
                        .orFail()
                        .lines()
                        .toList());
    }
}
