package dev.fermata.demo;

import static dev.fermata.Coroutines.delay;

import dev.fermata.CoroutineScope;
import dev.fermata.Job;
import dev.fermata.RootScope;
import dev.fermata.annotation.Suspend;
import dev.fermata.demo.checkout.Orders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Checks the links of the site at the URL given. Without one it gives the tour, places two orders, and checks a site that it serves
 * itself.
 */
public final class Main {
    private static final int BROKEN_LINKS = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 0) {
            Tour.run(System.out);
            System.out.println();
            Orders.run(System.out);
            try (SampleSite site = new SampleSite()) {
                System.out.println("\nChecking the sample site, two of whose links are broken on purpose");
                check(site.home());
            }
            System.out.println("\nThe generated sources are in " + generatedSources());
            return;
        }
        Optional<URI> start = arguments.length == 1 ? Links.parse(arguments[0]) : Optional.empty();
        if (start.isEmpty()) {
            System.err.println(
                    "Give one http or https URL, such as https://example.org/, or no argument for the tour.");
            System.exit(BAD_USAGE);
        } else if (!check(start.get())) {
            System.exit(BROKEN_LINKS);
        }
    }

    /** Ctrl-C cancels the check; the hook keeps the JVM up until what was found so far is printed. */
    private static boolean check(URI start) {
        Report report = new Report();
        CompletableFuture<Boolean> printed = new CompletableFuture<>();
        try (RootScope scope = CoroutineScope.open()) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                scope.job().cancel();
                printed.join();
            }));
            Job check = scope.launch(LinkCheckerCoroutines.check(new LinkChecker(new HttpFetcher(), report), start));
            Job progress = scope.launch(MainCoroutines.showProgress(report));
            boolean finished =
                    check.asFuture().handle((value, failure) -> failure == null).join();
            progress.cancel();
            progress.asFuture().handle((value, failure) -> true).join();
            report.print(System.out, finished);
            return finished && report.broken().isEmpty();
        } finally {
            printed.complete(true);
        }
    }

    /** Prints whole lines, which read the same in a terminal, a file and a build's log. */
    @Suspend
    static void showProgress(Report report) {
        while (true) {
            delay(1000);
            System.err.println(report.progress());
        }
    }

    private static Path generatedSources() {
        URI classes = URI.create(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toString());
        return Path.of(classes).resolveSibling("generated-sources").resolve("annotations");
    }
}
