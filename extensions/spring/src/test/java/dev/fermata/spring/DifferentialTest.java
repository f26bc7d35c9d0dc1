package dev.fermata.spring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;

/** Runs random handlers and services plain and with {@code @Suspend}, and compares their responses, rows and events. */
@Tag("slow")
class DifferentialTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int ROWS = Integer.getInteger("rows", 60);

    private static final String REFUSED = "refused at start-up";
    private static final Pattern REFUSAL = Pattern.compile("cannot be applied to app.App\\$[A-Za-z]+(\\d+)\\.work");

    private static final String IMPORTS = Stream.of(
                    "static dev.fermata.Coroutines.*",
                    "static dev.fermata.reactor.Reactive.awaitMono",
                    "dev.fermata.Block",
                    "dev.fermata.annotation.Suspend",
                    "dev.fermata.flow.Flow",
                    "dev.fermata.reactor.Reactive",
                    "dev.fermata.spring.Desk",
                    "dev.fermata.spring.Desk.Audited",
                    "java.io.IOException",
                    "java.util.Optional",
                    "java.util.concurrent.Callable",
                    "org.springframework.beans.factory.annotation.Autowired",
                    "org.springframework.cache.annotation.Cacheable",
                    "org.springframework.http.ResponseEntity",
                    "org.springframework.retry.annotation.*",
                    "org.springframework.security.access.prepost.PreAuthorize",
                    "org.springframework.transaction.annotation.*",
                    "org.springframework.web.bind.annotation.*",
                    "reactor.core.publisher.*")
            .map(name -> "import " + name + ";\n")
            .collect(Collectors.joining());

    @ParameterizedTest
    @CsvSource({"false, true", "false, false", "true, true", "true, false"})
    void addingSuspendChangesNothing(boolean isReactive, boolean bySubclass, @TempDir Path folder) throws Exception {
        Random random = new Random(2 * SEED + (bySubclass ? 1 : 0));
        List<Feature> rows = IntStream.range(0, ROWS)
                .mapToObj(id -> Feature.random(id, isReactive, random))
                .toList();
        List<String> plain = run(rows, false, bySubclass, folder.resolve("plain"));
        List<String> suspending = run(rows, true, bySubclass, folder.resolve("suspending"));

        assertEquals(
                "",
                rows.stream()
                        .filter(row -> !suspending.get(row.id()).equals(REFUSED))
                        .filter(row -> !plain.get(row.id()).equals(suspending.get(row.id())))
                        .map(row -> row + "\n  plain      " + plain.get(row.id()) + "\n  suspending "
                                + suspending.get(row.id()))
                        .collect(Collectors.joining("\n")));
        assertTrue(Collections.frequency(suspending, REFUSED) < ROWS / 5, suspending::toString);
        Stream.of("200", "409 IOException", "Denied", "committed first", "rolled back first", "audit")
                .forEach(kind ->
                        assertTrue(plain.toString().contains(kind), () -> "No row shows " + kind + ": " + plain));
    }

    private static List<String> run(List<Feature> rows, boolean suspends, boolean bySubclass, Path folder)
            throws Exception {
        Path source = Files.writeString(
                Files.createDirectories(folder).resolve("App.java"),
                "package app;\n" + IMPORTS + "public class App {\n"
                        + rows.stream().map(row -> row.source(suspends)).collect(Collectors.joining()) + "}");
        StringWriter report = new StringWriter();
        PrintWriter out = new PrintWriter(report);
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        out,
                        out,
                        "-parameters",
                        "-processor",
                        "dev.fermata.processor.FermataProcessor",
                        "-d",
                        folder.toString(),
                        source.toString());
        assertEquals(0, status, report::toString);
        Set<String> refused = new HashSet<>();
        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Desk.class.getClassLoader());
                Server server = start(rows.get(0).isReactive(), bySubclass, loader.loadClass("app.App"), refused)) {
            Desk desk = server.spring.getBean(Desk.class);
            return rows.stream()
                    .map(row -> {
                        desk.reset();
                        return refused.contains("" + row.id()) ? REFUSED : answer(server, row) + " " + desk.seen();
                    })
                    .toList();
        }
    }

    private static String answer(Server server, Feature row) {
        try {
            return server.get(row.path());
        } catch (CompletionException e) {
            assertInstanceOf(IOException.class, e.getCause());
            return "A stream that was broken off";
        }
    }

    /** Leaves out each row that is refused, and notes its number. */
    private static Server start(boolean isReactive, boolean bySubclass, Class<?> app, Set<String> refused) {
        while (true) {
            try {
                return startWithout(isReactive, bySubclass, app, refused);
            } catch (IllegalStateException e) {
                Matcher refusal = REFUSAL.matcher(e.toString());
                if (!refusal.find() || !refused.add(refusal.group(1))) {
                    throw e;
                }
            }
        }
    }

    private static Server startWithout(boolean isReactive, boolean bySubclass, Class<?> app, Set<String> refused) {
        List<Class<?>> beans = new ArrayList<>(List.of(Desk.class, Desk.Audit.class, Desk.Failures.class));
        beans.addAll(isReactive ? List.of(Desk.NonBlocking.class) : List.of(Desk.Blocking.class, JpaApplication.class));
        Stream.of(app.getClasses())
                .filter(type -> !Modifier.isAbstract(type.getModifiers()))
                .filter(type -> !refused.contains(type.getSimpleName().replaceAll("\\D", "")))
                .forEach(beans::add);
        List<String> properties = List.of("spring.aop.proxy-target-class=" + bySubclass, "logging.level.root=OFF");
        Class<?>[] all = beans.toArray(Class<?>[]::new);
        return isReactive ? new Server(WebApplicationType.REACTIVE, properties, all) : Server.withJpa(properties, all);
    }
}
