package dev.fermata.it.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WalksTest {
    @Test
    void walksATree() {
        Walks.Node root = new Walks.Node(new Walks.Node(null, "a", null), "b", new Walks.Node(null, "c", null));
        List<String> keys = new ArrayList<>();
        for (String key : WalksCoroutines.inOrder(root)) keys.add(key);
        assertEquals(List.of("a", "b", "c"), keys);
    }

    private static Optional<String> firstLine(Path path) {
        try (Stream<String> lines = WalksCoroutines.lines(path).stream()) {
            return lines.findFirst();
        }
    }

    @Test
    void stopsEarly(@TempDir Path folder) throws IOException {
        assertEquals(Optional.of("one"), firstLine(Files.writeString(folder.resolve("text"), "one\ntwo")));
    }
}
