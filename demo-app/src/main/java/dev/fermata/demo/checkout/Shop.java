package dev.fermata.demo.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** A warehouse, a bank and a carrier on loopback. The carrier does not deliver to the Moon. A request with a known key
 * gets the first one's answer, and changes nothing. */
final class Shop implements AutoCloseable {
    private static final long PRICE = 40;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Consumer<String> log;
    private final Map<String, Long> payments = new HashMap<>();
    private final Map<String, String> answers = new HashMap<>();
    private final LongConsumer onCharge;
    private int inStock = 5;
    private int lastNumber;

    /** {@code log} gets a line for each request, and {@code onCharge} the process that is waiting to hear of its payment. */
    Shop(Consumer<String> log, LongConsumer onCharge) throws IOException {
        this.log = log;
        this.onCharge = onCharge;
        server.createContext("/", this::answer);
        server.start();
    }

    URI address() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/");
    }

    synchronized String books() {
        return inStock + " in stock, "
                + payments.values().stream().mapToLong(Long::longValue).sum() + " taken";
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String action = exchange.getRequestURI().getPath().substring(1);
            String subject = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            boolean refuses = action.equals("ship") && subject.equals("the Moon");
            String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
            boolean isRepeated = answers.containsKey(key);
            String answer = answers.computeIfAbsent(
                    key, unused -> refuses ? "no delivery to " + subject : serve(action, subject));
            log.accept(action + " " + subject + ": " + answer + (isRepeated ? ", as before" : ""));
            if (action.equals("charge")) {
                onCharge.accept(Long.parseLong(exchange.getRequestHeaders().getFirst("Process")));
            }
            byte[] body = answer.getBytes(UTF_8);
            exchange.sendResponseHeaders(refuses ? 422 : 200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private synchronized String serve(String action, String subject) {
        switch (action) {
            case "reserve" -> {
                inStock--;
                return "reservation " + ++lastNumber;
            }
            case "charge" -> {
                String payment = "payment " + ++lastNumber;
                payments.put(payment, Long.valueOf(subject));
                return payment;
            }
            case "price" -> {
                return String.valueOf(PRICE);
            }
            case "ship" -> {
                return "parcel " + ++lastNumber;
            }
            case "release" -> inStock++;
            case "refund" -> payments.remove(subject);
            default -> {}
        }
        return "done";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
