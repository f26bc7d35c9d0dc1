package dev.fermata.it.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each listing in the manual and in the API's Javadoc must stand, but for white space, in a file that some test builds.
 * {@link ErrorExamplesTest} has those that must not compile.
 */
class ListingsTest {
    private static final Pattern LISTING = Pattern.compile("(?s)```(java|xml|kotlin)\n(.*?)```");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)<pre>\\{@code\n(.*?)}</pre>");
    private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]+)");
    private static final List<String> BUILT = List.of(
            "src/test/java/dev/fermata/it/manual",
            "src/test/java/dev/fermata/it/modes",
            "src/test/java/dev/fermata/it/concurrency",
            "../extensions/flow/src/test/java/dev/fermata/flow/manual",
            "../extensions/grpc/src/test",
            "../extensions/kotlin/src/test",
            "../extensions/reactor/src/test",
            "../extensions/spring/src/test",
            "../examples/orders/src/main",
            "target/generated-test-sources/test-annotations/dev/fermata/it/manual",
            "consumers",
            "../processor/src/test/golden",
            "../demo-app/src/main/java");

    private static List<Path> filesIn(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static String squeezed(String text) {
        return text.replaceAll("\\s+", "");
    }

    private static List<String> built() throws IOException {
        List<String> built = new ArrayList<>();
        for (String folder : BUILT) {
            for (Path file : filesIn(folder)) {
                built.add(squeezed(Files.readString(file)));
            }
        }
        return built;
    }

    /** A blank line may stand for code that is left out. */
    private static List<String> partsNotIn(List<String> built, Stream<String> listings) {
        return listings.flatMap(listing -> Stream.of(listing.split("\n\n", -1)))
                .filter(part -> built.stream().noneMatch(file -> file.contains(squeezed(part))))
                .toList();
    }

    @Test
    void examplesInTheJavadocAreBuilt() throws IOException {
        List<String> built = built();
        List<String> examples = new ArrayList<>();
        for (String module : List.of(
                "annotations",
                "runtime",
                "extensions/flow",
                "extensions/reactor",
                "extensions/temporal",
                "extensions/grpc",
                "extensions/kotlin")) {
            for (Path file : filesIn("../" + module + "/src/main/java")) {
                EXAMPLE.matcher(Files.readString(file))
                        .results()
                        .forEach(found -> examples.add(found.group(1).replaceAll("(?m)^ *\\*", "")));
            }
        }
        assertFalse(examples.isEmpty());
        assertEquals(List.of(), partsNotIn(built, examples.stream()));
    }

    @TestFactory
    Stream<DynamicTest> listingsAreBuiltAndLinksLeadSomewhere() throws IOException {
        List<String> built = built();
        return Stream.concat(
                        Stream.of(Path.of("../README.md"), Path.of("../CHANGELOG.md")), filesIn("../docs").stream())
                .map(page -> DynamicTest.dynamicTest(page.toString(), () -> {
                    String text = Files.readString(page);
                    if (!page.endsWith("errors.md")) {
                        assertEquals(
                                List.of(),
                                partsNotIn(
                                        built, LISTING.matcher(text).results().map(found -> found.group(2))));
                    }
                    assertEquals(
                            List.of(),
                            LINK.matcher(text)
                                    .results()
                                    .map(link -> page.resolveSibling(link.group(1)))
                                    .filter(Files::notExists)
                                    .toList());
                }));
    }
}
