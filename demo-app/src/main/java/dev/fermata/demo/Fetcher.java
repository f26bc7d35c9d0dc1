package dev.fermata.demo;

import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.net.URI;

/** Asks for one address. */
interface Fetcher {
    /**
     * An answer; {@code address} is where redirects ended, and {@code html} is empty unless it was wanted and is HTML.
     */
    record Page(URI address, int status, String html) {
        boolean isWorthRetrying() {
            return status >= 500 || status == 429;
        }
    }

    @Suspend
    Page fetch(URI link, boolean wantsText) throws IOException;
}
