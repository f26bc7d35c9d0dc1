package dev.fermata.demo.checkout;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The processes of the durable demo: Temporal's development server on loopback, and workers. */
final class Cluster implements AutoCloseable {
    private final List<Process> processes = new ArrayList<>();

    /** Gives the server's address, once it listens. */
    String startServer(String program) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process server = start(
                program,
                "server",
                "start-dev",
                "--headless",
                "--ip=127.0.0.1",
                "--port=" + port,
                "--log-level=never",
                "--dynamic-config-value=frontend.enableServerVersionCheck=false");
        if (server.inputReader().lines().noneMatch(line -> line.contains(":" + port))) {
            throw new IOException(program + " ended before its server had started");
        }
        return "127.0.0.1:" + port;
    }

    void startWorker(String temporal, URI shop) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        start(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                CheckoutWorker.class.getName(),
                temporal,
                shop.toString());
    }

    private Process start(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "true");
        Process process = builder.start();
        processes.add(0, process);
        return process;
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
