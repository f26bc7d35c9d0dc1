package dev.fermata.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A small site on loopback, with a missing page, one that always fails and one that fails only at first. */
final class SampleSite implements AutoCloseable {
    private static final Map<String, String> PAGES = Map.of(
            "/", "<a href='/guide'>Guide</a> <a href='/flaky'>Flaky</a> <a href='/missing'>Missing</a>",
            "/guide", "<a href='/'>Home</a> <a href='faq#top'>FAQ</a> <a href='/down'>Down</a>",
            "/faq", "<a href='mailto:someone@example.org'>Write to us</a>",
            "/flaky", "Up again");

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicInteger flakyRequests = new AtomicInteger();

    SampleSite() throws IOException {
        server.createContext("/", this::answer);
        server.start();
    }

    URI home() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        boolean fails = path.equals("/down")
                || (path.equals("/flaky") && flakyRequests.incrementAndGet() < LinkChecker.ATTEMPTS);
        byte[] body = PAGES.getOrDefault(path, "Nothing here").getBytes(StandardCharsets.UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
            exchange.sendResponseHeaders(fails ? 503 : PAGES.containsKey(path) ? 200 : 404, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
