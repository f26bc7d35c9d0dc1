package dev.fermata.it.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import support.Execution;

/**
 * Runs each case in {@code resources/conformance} as written and as a state machine, and compares the traces. A file
 * whose name ends in {@code _java21} needs that JDK.
 */
class ConformanceTest {
    private static final Path CASES = Path.of("src/test/resources/conformance");
    private static final Pattern NEEDED_JDK = Pattern.compile("_java(\\d+)\\.java$");

    @TempDir
    static Path work;

    @TestFactory
    Stream<DynamicTest> machinesMeanWhatTheirMethodsMean() throws IOException {
        List<Path> cases = casesIn(CASES);
        Compiled compiled = Compiled.of(cases, work);
        assertEquals(List.of(), compiled.complaints());

        List<Execution.Mode> modes = Arrays.stream(Execution.Mode.values())
                .filter(mode -> mode != Execution.Mode.ORACLE)
                .toList();
        return cases.stream()
                .map(ConformanceTest::nameOf)
                .map(name -> DynamicTest.dynamicTest(name, () -> {
                    assertNotEquals(
                            0,
                            Execution.of(name, compiled.classes(), Execution.Mode.ORACLE)
                                    .pauses());
                    assertEquals(Optional.empty(), compiled.difference(name, modes));
                }));
    }

    @TestFactory
    Stream<DynamicTest> refusalsPointAtTheMarkedLineWithItsCode() throws IOException {
        return casesIn(CASES.resolve("refused")).stream()
                .map(file -> DynamicTest.dynamicTest(nameOf(file), () -> {
                    List<String> lines = Files.readAllLines(file);
                    List<Diagnostic<? extends JavaFileObject>> errors =
                            Compiled.of(List.of(file), work).errors();
                    assertFalse(errors.isEmpty());
                    for (Diagnostic<? extends JavaFileObject> error : errors) {
                        assertTrue(
                                error.getSource()
                                        .getName()
                                        .endsWith(file.getFileName().toString()),
                                error::toString);
                        String code = error.getMessage(Locale.ROOT).replaceFirst("(?s)\\[(fermata:.*?)].*", "$1");
                        assertTrue(
                                lines.get((int) error.getLineNumber() - 1).endsWith("// refused: " + code),
                                error::toString);
                    }
                }));
    }

    private static List<Path> casesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(ConformanceTest::runsOnThisJdk)
                    .sorted()
                    .toList();
        }
    }

    private static boolean runsOnThisJdk(Path file) {
        Matcher needed = NEEDED_JDK.matcher(file.toString());
        return !needed.find()
                || Integer.parseInt(needed.group(1)) <= Runtime.version().feature();
    }

    private static String nameOf(Path file) {
        return file.getFileName().toString().replace(".java", "");
    }
}
