package dev.fermata.demo;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.withTimeout;

import dev.fermata.CoroutineScope;
import dev.fermata.Semaphore;
import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;

/** Follows the pages of one site, and tries each link that they have, once. */
final class LinkChecker {
    static final int PARALLEL_REQUESTS = 8;
    static final int ATTEMPTS = 3;
    static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);

    private final Fetcher fetcher;
    private final Report report;
    private final Semaphore requests = new Semaphore(PARALLEL_REQUESTS);

    LinkChecker(Fetcher fetcher, Report report) {
        this.fetcher = fetcher;
        this.report = report;
    }

    @Suspend
    void check(URI start) {
        coroutineScope(scope -> {
            report.discover(start, start);
            visit(scope, start, start);
        });
    }

    /** {@code site} is any address on the site whose pages are followed. */
    @Suspend
    private void visit(CoroutineScope scope, URI link, URI site) {
        Fetcher.Page page;
        try {
            page = fetchWithRetries(link, Links.sameSite(link, site));
        } catch (IOException | TimedOutException e) {
            report.failed(
                    link, e.getMessage() != null ? e.getMessage() : e.getClass().getSimpleName());
            return;
        }
        if (page.status() >= 400) {
            report.failed(link, "HTTP " + page.status());
            return;
        }
        report.succeeded(link);
        // The start may redirect, as from http to https; where it ends is the site.
        URI home = link.equals(site) ? page.address() : site;
        if (Links.sameSite(page.address(), home)) {
            for (URI next : Links.in(page.html(), page.address())) {
                if (report.discover(next, link)) {
                    scope.launch(() -> visit(scope, next, home));
                }
            }
        }
    }

    @Suspend
    private Fetcher.Page fetchWithRetries(URI link, boolean wantsText) throws IOException {
        Duration pause = FIRST_PAUSE;
        for (int attempt = 1; ; attempt++) {
            try {
                Fetcher.Page page =
                        requests.withPermit(() -> withTimeout(TIME_LIMIT, () -> fetcher.fetch(link, wantsText)));
                if (!page.isWorthRetrying() || attempt == ATTEMPTS) {
                    return page;
                }
            } catch (IOException | TimedOutException e) {
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
            delay(pause);
            pause = pause.multipliedBy(2);
        }
    }
}
