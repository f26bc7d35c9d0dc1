package dev.fermata.it.api;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the runtime to the listings in {@code api} and to the directions in docs/architecture.md. */
class ApiTest {
    private static final Pattern FOR_FRAMEWORKS = Pattern.compile(
            "dev.fermata.linkage.(CarriedState|InitialThreadValues|InPlace|KeptValues|ProxyHandler|ThreadBinding.*|TimeLimit|Twins?)");
    private static final Pattern FOR_GENERATED_CODE = Pattern.compile("dev.fermata.((linkage|generated)\\..*"
            + "|core.(BaseContinuationImpl|CarryingFrame|ContinuationImpl|CoroutineBody|SuspendLambda))");
    /** These jars have no module descriptor. Their other public classes are for each other, and for Spring and BlockHound. */
    private static final Set<String> OF_PLAIN_JARS = Set.of(
            "dev.fermata.grpc.Grpc",
            "dev.fermata.grpc.GrpcServer",
            "dev.fermata.kotlin.KotlinCalls",
            "dev.fermata.temporal.DurableRun",
            "dev.fermata.temporal.DurableSteps",
            "dev.fermata.temporal.DurableWorker",
            "dev.fermata.temporal.StepFailedException",
            "dev.fermata.temporal.UndoFailedException",
            "dev.fermata.reactor.Reactive",
            "dev.fermata.spring.FermataAutoConfiguration",
            "dev.fermata.spring.web.SuspendingHandlerAdapter");

    private static final List<String> LAYERS = List.of(
            "dev.fermata.annotation",
            "dev.fermata.convention",
            "dev.fermata.companions",
            "dev.fermata.carried",
            "dev.fermata.threads",
            "dev.fermata.debug",
            "dev.fermata.core",
            "dev.fermata.written",
            "dev.fermata.linkage",
            "dev.fermata",
            "dev.fermata.generated",
            "dev.fermata.test");

    /** These share the layer of {@code dev.fermata}, whose sealed types must name their implementations. */
    private static final List<String> KERNEL = Stream.of(
                    "support", "frames", "jobs", "timers", "dispatch", "waits", "coroutines", "channels")
            .map(name -> "dev.fermata.internal." + name)
            .toList();

    private static Path jar(String module) {
        return Path.of(
                "..",
                module,
                "target",
                "fermata-" + Path.of(module).getFileName() + "-" + System.getProperty("fermata.version") + ".jar");
    }

    private static String audienceOf(String type) {
        if (FOR_FRAMEWORKS.matcher(type).matches()) {
            return "frameworks";
        }
        return FOR_GENERATED_CODE.matcher(type).matches() ? "generated-code" : "users";
    }

    @ParameterizedTest
    @ValueSource(strings = {"users", "frameworks", "generated-code"})
    void thePublicNamesAreThoseListed(String audience) throws IOException {
        List<Path> jars = Stream.of(
                        "annotations",
                        "runtime",
                        "extensions/flow",
                        "extensions/reactor",
                        "extensions/spring",
                        "extensions/temporal",
                        "extensions/grpc",
                        "extensions/kotlin")
                .map(ApiTest::jar)
                .toList();
        String actual =
                ApiListing.of(jars, OF_PLAIN_JARS, type -> audienceOf(type).equals(audience));
        Path listing = Path.of("../api", audience + ".txt");
        if (Boolean.getBoolean("api.update")) {
            Files.writeString(listing, actual);
        }
        assertIterableEquals(
                Files.readAllLines(listing),
                actual.lines().toList(),
                "The API has changed. Accept that with -Dapi.update, and give any break its step in CHANGELOG.md");
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        ToolProvider.findFirst("jdeps")
                .orElseThrow()
                .run(out, out, "-verbose:package", "../runtime/target/classes/dev");
        List<MatchResult> uses = Pattern.compile("(?m)^ +(dev\\.fermata\\S*) +-> (dev\\.fermata\\S*)")
                .matcher(report.toString())
                .results()
                .toList();
        assertFalse(uses.isEmpty(), report::toString);
        for (MatchResult use : uses) {
            String user = use.group(1);
            String used = use.group(2);
            if (KERNEL.contains(user) && KERNEL.contains(used)) {
                assertTrue(KERNEL.indexOf(used) < KERNEL.indexOf(user), use::group);
            } else {
                assertTrue(layer(used) >= 0 && layer(used) <= layer(user), use::group);
            }
        }
    }

    private static int layer(String name) {
        return LAYERS.indexOf(KERNEL.contains(name) ? "dev.fermata" : name);
    }
}
