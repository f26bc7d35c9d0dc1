package dev.fermata.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Lets a test name a line of its own source by a comment. */
public final class MarkedLines {
    private MarkedLines() {}

    /** The number of the first line in the file of {@code test} that ends in the comment {@code mark}. */
    public static int find(Class<?> test, String mark) throws IOException {
        List<String> lines =
                Files.readAllLines(Path.of("src/test/java", test.getName().replace('.', '/') + ".java"));
        return IntStream.rangeClosed(1, lines.size())
                .filter(line -> lines.get(line - 1).endsWith("// " + mark))
                .findFirst()
                .orElseThrow();
    }
}
