package dev.fermata.example;

import io.r2dbc.pool.ConnectionPool;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.r2dbc.core.DatabaseClient;

/** The running service, and a real client for it. */
final class Shop implements AutoCloseable {
    final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final ConfigurableApplicationContext spring;
    final int port;

    Shop(String... settings) {
        spring = new SpringApplicationBuilder(Application.class)
                .run(Stream.concat(
                                Stream.of("server.port=0", "spring.main.banner-mode=off", "logging.level.root=ERROR"),
                                Stream.of(settings))
                        .map(setting -> "--" + setting)
                        .toArray(String[]::new));
        port = spring.getEnvironment().getRequiredProperty("local.server.port", int.class);
    }

    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    static String json(String... items) {
        return Stream.of(items).map(item -> '"' + item + '"').collect(Collectors.joining(",", "[", "]"));
    }

    HttpResponse<String> order(String... items) {
        HttpRequest post = request("/orders")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json(items)))
                .build();
        return client.sendAsync(post, HttpResponse.BodyHandlers.ofString()).join();
    }

    /** Sends an order on a connection of its own, which the caller will drop. */
    Socket begin(String... items) throws IOException {
        String body = json(items);
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.getOutputStream()
                .write(("POST /orders HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: "
                                + body.length() + "\r\n\r\n" + body)
                        .getBytes(StandardCharsets.US_ASCII));
        return socket;
    }

    long count(String from) {
        return spring.getBean(DatabaseClient.class)
                .sql("select count(*) from " + from)
                .mapValue(Long.class)
                .one()
                .block();
    }

    long halfWrittenOrders() {
        return count("orders o where total <> (select coalesce(sum(price), 0) from order_lines where order_id = o.id)");
    }

    int connectionsInUse() {
        return spring.getBean(ConnectionPool.class).getMetrics().orElseThrow().acquiredSize();
    }

    /** Waits for that, and leaves the limit to the test's own. */
    static void until(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(20);
        }
    }

    @Override
    public void close() {
        spring.close();
    }
}
