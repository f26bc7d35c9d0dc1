package dev.fermata.demo.stream;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.runBlocking;

import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;

/** Looks for a line in a log of a billion, which a server streams. */
public final class Search {
    private Search() {}

    @Generator
    static void lines(HttpClient client, URI log, Emitter<String> out) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(log).build();
        var response = await(client.sendAsync(request, HttpResponse.BodyHandlers.ofPublisher()), IOException.class);
        StringBuilder line = new StringBuilder();
        for (ByteBuffer bytes : Flow.from(response.body()).flatMap(Flow::from).each()) {
            while (bytes.hasRemaining()) {
                char next = (char) bytes.get(); // The log is ASCII.
                if (next == '\n') {
                    out.emit(line.toString());
                    line.setLength(0);
                } else {
                    line.append(next);
                }
            }
        }
    }

    @Suspend
    static String firstError(HttpClient client, URI log) {
        int read = 0;
        for (String line : SearchCoroutines.lines(client, log).each()) {
            read++;
            if (line.contains("ERROR")) return "After " + read + " lines: " + line;
        }
        return "No error in " + read + " lines";
    }

    public static void main(String[] arguments) throws IOException {
        try (LogServer server = new LogServer()) {
            System.out.println(runBlocking(SearchCoroutines.firstError(HttpClient.newHttpClient(), server.log())));
            System.out.println("The server had written " + server.written.join() + " of " + LogServer.LINES
                    + " lines when the client hung up.");
        }
    }
}
