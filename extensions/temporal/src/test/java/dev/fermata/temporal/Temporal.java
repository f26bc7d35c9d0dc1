package dev.fermata.temporal;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A development server of its own, from the program {@code -Dtemporal}. */
final class Temporal implements AutoCloseable {
    final String address;
    final WorkflowClient client;
    private final Path folder;
    private final int port;
    private Process server;

    Temporal(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        address = "127.0.0.1:" + port;
        start();
        client = clientOf(address);
    }

    static WorkflowClient clientOf(String address) {
        return WorkflowClient.newInstance(
                WorkflowServiceStubs.newServiceStubs(WorkflowServiceStubsOptions.newBuilder()
                        .setTarget(address)
                        .build()),
                WorkflowClientOptions.newBuilder().setIdentity("test").build());
    }

    /** Starts the {@code main} of a class of the tests in a JVM of its own. */
    static Process java(String options, Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static ProcessBuilder program(String... arguments) {
        List<String> command = new ArrayList<>(List.of(requireNonNull(System.getProperty("temporal"), "-Dtemporal")));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--disable-config-file", "--disable-config-env"));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "true");
        return builder;
    }

    private void start() throws IOException, InterruptedException {
        Path log = folder.resolve("temporal.log");
        server = program(
                        "server",
                        "start-dev",
                        "--headless",
                        "--ip=127.0.0.1",
                        "--port=" + port,
                        "--db-filename=" + folder.resolve("temporal.db"),
                        "--sqlite-pragma=journal_mode=WAL",
                        "--sqlite-pragma=synchronous=OFF",
                        "--dynamic-config-value=frontend.enableServerVersionCheck=false")
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains(":" + port)) {
            assertTrue(server.isAlive(), Files.readString(log));
            Thread.sleep(50);
        }
    }

    /** Kills the server, and starts another on its database. */
    void restart() throws IOException, InterruptedException {
        server.destroyForcibly().waitFor();
        start();
    }

    /** What Temporal's command line prints about a run. */
    String show(String command, DurableRun<?, ?> run, String... more) throws IOException {
        Stream<String> first = Stream.of("workflow", command, "--address=" + address, "--workflow-id=" + run);
        Process process = program(Stream.concat(first, Stream.of(more)).toArray(String[]::new))
                .start();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        client.getWorkflowServiceStubs().shutdownNow();
        server.destroyForcibly().onExit().join();
    }
}
