package dev.fermata.demo.stream;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;

/** Serves a log of about 20 GB on loopback, as fast as its one client reads. */
final class LogServer implements AutoCloseable {
    static final int LINES = 1_000_000_000;
    private static final int FIRST_ERROR = 250_000;

    /** How many lines it wrote, once the response has ended or the client has gone. */
    final CompletableFuture<Integer> written = new CompletableFuture<>();

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    LogServer() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    URI log() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/log");
    }

    private void answer(HttpExchange exchange) throws IOException {
        int count = 0;
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream body = new BufferedOutputStream(exchange.getResponseBody())) {
            while (count < LINES) {
                count++;
                String level = count % FIRST_ERROR == 0 ? "ERROR" : "INFO";
                body.write((level + " request " + count + "\n").getBytes(StandardCharsets.US_ASCII));
            }
        } finally {
            written.complete(count);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
