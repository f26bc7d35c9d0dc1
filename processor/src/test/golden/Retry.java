package golden;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;
import java.io.IOException;

abstract class Retry {
    private int failures;

    @Suspend
    abstract String fetch(String url) throws IOException;

    @Suspend
    final String fetchWithRetries(String url) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return fetch(url);
            } catch (IOException e) {
                failures++;
                // Three strikes, and the caller hears of it.
                if (attempt == 3) throw e;
            }
            delay(100L * attempt); // back off
        }
    }
}
