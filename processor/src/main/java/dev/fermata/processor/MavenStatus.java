package dev.fermata.processor;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * An editor builds into Maven's folders, and Maven would take those classes for up to date and ship them. It compiles
 * again if it has no list of its last inputs.
 */
final class MavenStatus {
    private MavenStatus() {}

    /** {@code output} is a file that was written to the folder of classes under {@code resource}. */
    static void forgetInputs(URI output, String resource) throws IOException {
        if (!"file".equals(output.getScheme())) {
            return;
        }
        Path classes = Path.of(output);
        for (int i = Path.of(resource).getNameCount(); i > 0 && classes != null; i--) {
            classes = classes.getParent();
        }
        Path status = classes == null ? null : classes.resolveSibling("maven-status/maven-compiler-plugin");
        if (status != null && Files.isDirectory(status)) {
            try (Stream<Path> files = Files.walk(status)) {
                for (Path list :
                        files.filter(file -> file.endsWith("inputFiles.lst")).toList()) {
                    Files.deleteIfExists(list);
                }
            }
        }
    }
}
