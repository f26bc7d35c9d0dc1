package dev.fermata.demo;

import static dev.fermata.Coroutines.await;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Fetches with {@link HttpClient}. No thread waits for an answer. */
final class HttpFetcher implements Fetcher {
    private final HttpClient client =
            HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();

    @Override
    @Suspend
    public Page fetch(URI link, boolean wantsText) throws IOException {
        HttpResponse.BodyHandler<String> body = answer -> wantsText
                        && answer.headers()
                                .firstValue("Content-Type")
                                .orElse("")
                                .contains("html")
                ? HttpResponse.BodyHandlers.ofString().apply(answer)
                : HttpResponse.BodySubscribers.replacing("");
        try {
            HttpResponse<String> response =
                    await(client.sendAsync(HttpRequest.newBuilder(link).build(), body), IOException.class);
            return new Page(response.uri(), response.statusCode(), response.body());
        } catch (IllegalArgumentException e) {
            // The client says so of a port out of range, or of a redirect to a malformed address.
            throw new IOException(e.getMessage(), e);
        }
    }
}
