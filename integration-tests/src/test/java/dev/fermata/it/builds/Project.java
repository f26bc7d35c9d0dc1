package dev.fermata.it.builds;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's project in a folder of its own, built by real tools against the packaged jars. */
final class Project {
    static final Path REPOSITORY = Path.of("..").toAbsolutePath().normalize();
    static final String VERSION = System.getProperty("fermata.version");
    static final String RUNTIME = path(jar("annotations"), jar("runtime"));
    static final String PROCESSOR = jar("processor");
    static final String IMPORTS = "import dev.fermata.annotation.*; import static dev.fermata.Coroutines.*;\n";
    static final Run QUIET = new Run(0, "");

    record Run(int status, String output) {
        /** The output of a run that must have succeeded. */
        String orFail() {
            assertEquals(0, status, output);
            return output;
        }
    }

    /** A path that the slow profile is given, such as {@code jdk21}. */
    static Path setting(String name) {
        String value = System.getProperty(name, "");
        assertFalse(value.isEmpty(), "The slow profile needs -D" + name + "; .ci/run shows how to get it");
        return Path.of(value);
    }

    final Path folder;
    private final Path jdk;

    Project(Path folder) {
        this(folder, Path.of(System.getProperty("java.home")));
    }

    Project(Path folder, Path jdk) {
        this.folder = folder;
        this.jdk = jdk;
    }

    static String jar(String module) {
        return REPOSITORY
                .resolve(module + "/target/fermata-" + module + "-" + VERSION + ".jar")
                .toString();
    }

    /** The jars that the build has copied to {@code target/tools} under these names. */
    static String tools(String... names) {
        return path(Stream.of(names)
                .map(name ->
                        Path.of("target/tools", name + ".jar").toAbsolutePath().toString())
                .toArray(String[]::new));
    }

    static String path(String... entries) {
        return String.join(File.pathSeparator, entries);
    }

    String write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
        return file;
    }

    /** Copies in one of the projects under {@code integration-tests/consumers}, and gives its Java files. */
    List<String> adopt(String consumer) throws IOException {
        List<String> sources = new ArrayList<>();
        for (Map.Entry<String, String> file :
                contents(Path.of("consumers", consumer)).entrySet()) {
            sources.add(write(
                    file.getKey(),
                    new String(file.getValue().getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8)));
        }
        return sources.stream().filter(name -> name.endsWith(".java")).toList();
    }

    /** The files below a folder, by relative name, with each byte as one character. */
    static Map<String, String> contents(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(root.relativize(file).toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    /** Runs javac with the processor, taking any warning for an error. */
    Run javac(String... arguments) throws IOException, InterruptedException {
        return javac(PROCESSOR, List.of(arguments), List.of());
    }

    Run javac(String processors, List<String> options, List<String> sources) throws IOException, InterruptedException {
        Files.createDirectories(folder.resolve("generated"));
        List<String> all = new ArrayList<>(List.of(
                "-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror", "-processorpath", processors, "-s", "generated"));
        all.addAll(options);
        all.addAll(sources);
        return tool("javac", all.toArray(String[]::new));
    }

    Run tool(String name, String... arguments) throws IOException, InterruptedException {
        return run(jdk.resolve("bin").resolve(name).toString(), arguments);
    }

    /** Runs the Maven that runs this test. */
    Run maven(String... arguments) throws IOException, InterruptedException {
        Run run = run(
                setting("maven.home").resolve("bin/mvn").toString(),
                Stream.concat(Stream.of("--batch-mode", "--quiet"), Stream.of(arguments))
                        .toArray(String[]::new));
        // Maven 3.8 resets the terminal's colours even in batch mode.
        return new Run(run.status(), run.output().replace("\033[0m", ""));
    }

    void edit(String file, String before, String after) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertTrue(text.contains(before), () -> before + " is not in " + text);
        write(file, text.replace(before, after));
    }

    Run run(String program, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(
                        Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        command.environment().put("JAVA_HOME", jdk.toString());
        command.environment().remove("CI");
        command.environment()
                .put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 " + System.getenv().getOrDefault("MAVEN_OPTS", ""));
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), output.strip());
    }
}
