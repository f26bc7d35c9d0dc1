package dev.fermata.demo;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the program in a JVM of its own, as its users do. */
@Timeout(60)
class MainTest {
    private static Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    private static String outputOf(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void withoutArgumentsGivesTheTourAndChecksItsOwnSite() throws Exception {
        Process process = start();
        String output = outputOf(process);
        assertEquals(0, process.waitFor(), output);
        for (String line : List.of(
                "Success(Hello world) on fermata-default",
                "declared: user ada saved; as a body: user ada saved",
                "fermata means a pause; caught java.io.IOException: no such word",
                "Success(Hello world) on tour-thread",
                "100000 suspended frames",
                "Done: 6 of 6 links checked, 2 broken")) {
            assertTrue(output.contains(line), () -> line + " is not in " + output);
        }
        assertEquals(
                List.of(),
                Stream.of(output.split(System.lineSeparator(), -1))
                        .filter(line -> line.contains("\r"))
                        .toList());
        Path generated =
                Path.of(output.replaceFirst("(?s).*sources are in ", "").strip());
        assertTrue(Files.exists(generated.resolve("dev/fermata/demo/TourCoroutines.java")));
    }

    @Test
    void refusesWhatIsNoUrl() throws Exception {
        Process process = start("site.test");
        assertTrue(outputOf(process).startsWith("Give one http or https URL"));
        assertEquals(2, process.waitFor());
    }

    @Test
    void printsTheReportWhenItIsStopped() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Process process = start("http://localhost:" + silent.getLocalPort());
            try (Socket request = silent.accept()) {
                assertEquals('G', request.getInputStream().read());
                // This runs the same shutdown hooks as Ctrl-C, and unlike Process.destroy leaves the output open.
                process.toHandle().destroy();
                assertTrue(outputOf(process).contains("Stopped early: 0 of 1 links checked"));
            }
        }
    }
}
