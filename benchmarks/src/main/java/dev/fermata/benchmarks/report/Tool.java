package dev.fermata.benchmarks.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One finished run of a tool of this JDK. */
record Tool(String output, double millis) {
    static Tool run(String name, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", name).toString()));
        command.addAll(arguments);
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed:\n" + output);
        }
        return new Tool(output, (System.nanoTime() - start) / 1e6);
    }

    static String ownClasses() {
        return Path.of(System.getProperty("lib")).resolveSibling("classes").toString();
    }

    /** A path of the named jars from the benchmarks' dependencies. */
    static String jars(String... names) {
        return Arrays.stream(names)
                .map(name -> Path.of(System.getProperty("lib"), name + ".jar").toString())
                .collect(Collectors.joining(File.pathSeparator));
    }
}
