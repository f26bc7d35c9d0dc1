package dev.fermata.temporal;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.fermata.Wiring;
import dev.fermata.annotation.Suspend;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The steps change while two runs are in flight: one that will finish, and one that will be undone. */
@Tag("slow")
@Tag("machines")
public class ChangesTest {
    private static final String ORDER = """
            @Steps(inputs = "id", durable = true) public class Order {
                public enum Size { SMALL, LARGE }
                public record Item(Size size, int count) {}
                @Step Item pick(String id) { ChangesTest.note(id, "pick"); return new Item(Size.LARGE, 2); }
                @Undo("pick") void putBack(String id, Item pick) { ChangesTest.note(id, "putBack"); }
                @Step void hold(String id) { ChangesTest.hold(id); }
                @Step void pack(String id, Item pick) { ChangesTest.note(id, "pack " + pick.count() + " " + pick.size()); }
                @Undo("pack") void unpack(String id) { ChangesTest.note(id, "unpack"); }
                @Step void label(String id) { ChangesTest.note(id, "label"); }
                @Step String send(String id) throws IOException { if (id.endsWith("!")) throw new IOException(id); return id; }
            }""";

    private static final Map<String, List<String>> LOGS = new ConcurrentHashMap<>();
    private static final Semaphore HELD = new Semaphore(0);
    private static volatile boolean holds;

    @TempDir
    static Path folder;

    private static Temporal temporal;
    private static Compiled original;

    public static void note(String id, String effect) {
        LOGS.computeIfAbsent(id, unused -> new CopyOnWriteArrayList<>()).add(effect);
    }

    @Suspend
    public static void hold(String id) {
        if (holds) {
            HELD.release();
            try {
                awaitCancellation();
            } catch (CancellationException closing) {
                // A step that is cut short by its worker has not failed, whatever it makes of that.
                throw new IllegalStateException(closing);
            }
        }
    }

    @BeforeAll
    static void start() throws Exception {
        original = Compiled.of(folder.resolve("original"), Map.of("Order", ORDER));
        temporal = new Temporal(folder);
    }

    @AfterAll
    static void stop() {
        temporal.close();
    }

    private static DurableRun<Object, Throwable> start(String id) throws Exception {
        return runBlocking(DurableStepsCoroutines.start(
                original.on(temporal.client, "Order"), id, new Wiring.Inputs<>(List.of(id))));
    }

    /** Leaves a run of each id in its second step, and gives the changed code. */
    private static Compiled changeUnder(List<String> ids, String pattern, String replacement) throws Exception {
        String changed = ORDER.replaceAll(pattern, replacement);
        assertNotEquals(ORDER, changed);
        holds = true;
        DurableWorker old = original.serve(temporal.client, "Order");
        for (String id : ids) {
            start(id);
        }
        HELD.acquire(ids.size());
        old.close(Duration.ZERO);
        holds = false;
        return Compiled.of(Files.createTempDirectory(folder, "changed"), Map.of("Order", changed));
    }

    private static void awaitMisfit(DurableRun<?, ?> run, String step) throws Exception {
        while (!temporal.show("describe", run, "--output=json").contains("This worker cannot run " + step + "(")) {
            Thread.sleep(100);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            insert a step     ~ (@Step void label)               ~ @Step void weigh(String id) { ChangesTest.note(id, "new"); } $1       ~
            insert an undo    ~ (@Step String send)              ~ @Undo("label") void peel(String id) { ChangesTest.note(id, "new"); } $1 ~
            reorder steps     ~ (?s)(@Step void pack.*)(@Step void label.*)(@Step String) ~ $2$1$3                                     ~
            reorder undos     ~ (?s)@Undo."pick".(.*)(@Step void hold.*)@Undo."pack". ~ @Undo("pack")$1$2@Undo("pick")                 ~
            reorder parameters ~ String id, Item pick            ~ Item pick, String id                                                 ~
            remove a step     ~ @Step void label.*               ~ ``                                                                   ~ label
            remove an undo    ~ @Undo."pack".*                   ~ ``                                                                   ~ unpack
            rename a step     ~ void label                       ~ void tag                                                             ~ label
            rename an undo    ~ void unpack                      ~ void open                                                            ~ unpack
            add a parameter   ~ void label.String id             ~ void label(String id, Item pick                                      ~ label
            add a component   ~ (?s)int count(.*)LARGE, 2        ~ int count, int weight$1LARGE, 2, 9                                   ~ pack
            rename a constant ~ LARGE                            ~ BIG                                                                  ~ pack
            """)
    @SuppressWarnings("try")
    void aRunEndsByItsOwnPlanOrWaitsForAWorkerThatCan(String id, String pattern, String replacement, String awaited)
            throws Exception {
        Compiled changed = changeUnder(List.of(id, id + "!"), pattern, replacement);
        try (DurableWorker current = changed.serve(temporal.client, "Order")) {
            if (awaited != null) {
                awaitMisfit(start(id + "!"), awaited);
            }
            try (DurableWorker old = awaited == null ? null : original.serve(temporal.client, "Order")) {
                if (old != null) {
                    current.close();
                }
                assertEquals(
                        List.of("gave " + id),
                        runBlocking(KillsTestCoroutines.outcomeOf(DurableRunCoroutines.await(start(id)))));
                assertEquals(
                        List.of(id + "!"),
                        runBlocking(KillsTestCoroutines.outcomeOf(DurableRunCoroutines.await(start(id + "!")))));
            }
        }
        assertEquals(List.of("pick", "pack 2 LARGE", "label"), LOGS.get(id));
        assertEquals(List.of("pick", "pack 2 LARGE", "label", "unpack", "putBack"), LOGS.get(id + "!"));
    }

    @Test
    @SuppressWarnings("try")
    void aRunThatWaitsForAWorkerCanBeCancelledAndItsStepNeverBegins() throws Exception {
        Compiled changed = changeUnder(List.of("stuck"), "\\bpack\\b", "wrap");
        try (DurableWorker worker = changed.serve(temporal.client, "Order")) {
            DurableRun<Object, Throwable> run = start("stuck");
            awaitMisfit(run, "pack");
            runBlocking(DurableRunCoroutines.cancel(run));
            assertEquals(
                    List.of("cancelled"), runBlocking(KillsTestCoroutines.outcomeOf(DurableRunCoroutines.await(run))));
        }
        assertEquals(List.of("pick", "putBack"), LOGS.get("stuck"));
    }
}
