package dev.fermata.demo.stream;

import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.http.HttpClient;
import org.junit.jupiter.api.Test;

class SearchTest {
    @Test
    void leavingTheLoopHangsUp() throws IOException {
        try (LogServer server = new LogServer()) {
            assertEquals(
                    "After 250000 lines: ERROR request 250000",
                    runBlocking(SearchCoroutines.firstError(HttpClient.newHttpClient(), server.log())));
            int written = server.written.join();
            assertTrue(written < LogServer.LINES / 100, () -> written + " lines were written");
        }
    }
}
