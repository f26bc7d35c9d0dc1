package dev.fermata.it.manual;

import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

final class Walks {
    record Node(Node left, String key, Node right) {}

    private Walks() {}

    @Generator
    static void inOrder(Node node, Yielder<String> out) {
        if (node == null) return;
        inOrder(node.left(), out);
        out.emit(node.key());
        inOrder(node.right(), out);
    }

    @Generator
    static void lines(Path path, Yielder<String> out) throws IOException {
        try (BufferedReader in = Files.newBufferedReader(path)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                out.emit(line);
            }
        }
    }
}
