package dev.fermata.demo;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FermataExtension.class)
class LinkCheckerTest {
    static final URI HOME = URI.create("http://site.test/");

    private final Report report = new Report();

    /** A home page with thirty links, each of which takes {@code time} to answer. */
    static final class SlowSite implements Fetcher {
        private final Duration time;
        int running;
        int mostAtOnce;

        SlowSite(Duration time) {
            this.time = time;
        }

        @Override
        @Suspend
        public Page fetch(URI link, boolean wantsText) {
            if (link.equals(HOME)) {
                return new Page(
                        link,
                        200,
                        IntStream.range(0, 30)
                                .mapToObj(i -> "<a href=p" + i + ">")
                                .collect(Collectors.joining()));
            }
            mostAtOnce = Math.max(mostAtOnce, ++running);
            try {
                delay(time);
            } finally {
                running--;
            }
            return new Page(link, 200, "");
        }
    }

    @Test
    void findsTheBrokenLinksOfARealSite() throws IOException {
        try (SampleSite site = new SampleSite()) {
            runBlocking(LinkCheckerCoroutines.check(new LinkChecker(new HttpFetcher(), report), site.home()));
            assertEquals(
                    Map.of(site.home().resolve("down"), "HTTP 503", site.home().resolve("missing"), "HTTP 404"),
                    report.broken());
            assertEquals("6 of 6 links checked, 2 broken", report.progress());
        }
    }

    @Test
    @Suspend
    void boundsTheFanOut(VirtualTime time) {
        SlowSite site = new SlowSite(Duration.ofSeconds(1));
        new LinkChecker(site, report).check(HOME);
        assertEquals(LinkChecker.PARALLEL_REQUESTS, site.mostAtOnce);
        assertEquals(Duration.ofSeconds(4), time.now());
    }

    @Test
    @Suspend
    void backsOffBetweenAttempts(VirtualTime time) {
        List<Long> attempts = new ArrayList<>();
        Fetcher refusing = (link, wantsText) -> {
            attempts.add(time.now().toMillis());
            throw new IOException("refused");
        };
        new LinkChecker(refusing, report).check(HOME);
        assertEquals(List.of(0L, 200L, 600L), attempts);
        assertEquals(Map.of(HOME, "refused"), report.broken());
    }

    @Test
    @Suspend
    void givesUpOnALinkThatNeverAnswers() {
        new LinkChecker(new SlowSite(Duration.ofDays(1)), report).check(HOME);
        assertEquals("Timed out after PT10S", report.broken().get(HOME.resolve("p0")));
        assertEquals(30, report.broken().size());
    }

    @Test
    void readsLinksAsPeopleWriteThem() {
        String html =
                "<A HREF = \"a b?x=1&amp;y=2#top\"> <!-- <a href=old> --> <img alt='' src=/i.png> <a href='#here'> <a href='?q'> <a href='mailto:x@y'>";
        assertEquals(
                "[http://site.test/d/a%20b?x=1&y=2, http://site.test/i.png, http://site.test/d/page?q]",
                Links.in(html, HOME.resolve("d/page")).toString());
    }
}
