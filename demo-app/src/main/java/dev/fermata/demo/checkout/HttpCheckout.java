package dev.fermata.demo.checkout;

import static dev.fermata.Coroutines.await;

import dev.fermata.StepKeys;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Each step is a request to the {@link Shop}, for which no thread waits. */
final class HttpCheckout implements Checkout {
    private final HttpClient client = HttpClient.newHttpClient();
    private final URI shop;

    HttpCheckout(URI shop) {
        this.shop = shop;
    }

    @Override
    @Suspend
    public String reserve(String item) throws IOException {
        return post("reserve", item);
    }

    @Override
    @Suspend
    public void release(String stock) throws IOException {
        post("release", stock);
    }

    @Override
    @Suspend
    public long price(String item) throws IOException {
        return Long.parseLong(post("price", item));
    }

    @Override
    @Suspend
    public void checkFraud(String card) throws IOException {
        post("check", card);
    }

    @Override
    @Suspend
    public String charge(String card, long price) throws IOException {
        return post("charge", String.valueOf(price));
    }

    @Override
    @Suspend
    public void refund(String payment) throws IOException {
        post("refund", payment);
    }

    @Override
    @Suspend
    public String ship(String stock, String address) throws IOException {
        return post("ship", address);
    }

    @Suspend
    private String post(String path, String body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(shop.resolve(path))
                .header("Idempotency-Key", StepKeys.current())
                .header("Process", String.valueOf(ProcessHandle.current().pid()))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response =
                await(client.sendAsync(request, HttpResponse.BodyHandlers.ofString()), IOException.class);
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
        return response.body();
    }
}
