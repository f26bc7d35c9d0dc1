package dev.fermata.temporal;

import static dev.fermata.Coroutines.future;
import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.fermata.Block;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.Wiring;
import dev.fermata.annotation.Suspend;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random processes end as they do in one JVM, while their workers and the server are killed with SIGKILL. Several runs are in
 * flight, so each kill also hits the others wherever they are. {@code -Dkills} says how many there are at least.
 */
@Tag("slow")
@Tag("machines")
class KillsTest {
    private static final int KILLS = Integer.getInteger("kills", 8);
    private static final int KILLS_FOR_A_RESTART = Math.min(25, KILLS / 2);
    private static final int PROCESSES = 4;
    private static final int IN_FLIGHT = 10;
    private static final int WORKERS = 2;

    @TempDir
    Path folder;

    private Temporal temporal;
    private Compiled compiled;
    private final List<RandomProcess> processes = IntStream.range(0, PROCESSES)
            .mapToObj(i -> RandomProcess.of(Integer.getInteger("seed", 1) * 100 + i))
            .toList();
    private final AtomicInteger kills = new AtomicInteger();
    private final AtomicInteger runs = new AtomicInteger();
    private final Map<String, Integer> places = new ConcurrentHashMap<>();
    private final Set<Process> workers = new HashSet<>();
    private boolean isOver;

    /** A worker. */
    public static void main(String[] arguments) throws Exception {
        Compiled classes = new Compiled(Path.of(arguments[1]));
        WorkflowClient client = Temporal.clientOf(arguments[0]);
        for (String name : arguments[2].split(",", -1)) {
            classes.serve(client, name);
        }
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    private synchronized Process startWorker() throws IOException {
        if (isOver) {
            return null;
        }
        String names = processes.stream().map(RandomProcess::name).collect(Collectors.joining(","));
        Process worker = Temporal.java(
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", KillsTest.class, temporal.address, folder, names);
        workers.add(worker);
        return worker;
    }

    private synchronized void restartServer() throws IOException, InterruptedException {
        if (!isOver) {
            temporal.restart();
            places.merge("server", 1, Integer::sum);
        }
    }

    private Void killWorkers() throws IOException, InterruptedException {
        for (Process worker; (worker = startWorker()) != null; ) {
            boolean asks = worker.inputReader().readLine() != null;
            worker.destroyForcibly().waitFor();
            if (asks && kills.incrementAndGet() % KILLS_FOR_A_RESTART == 0) {
                restartServer();
            }
        }
        return null;
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void eachEffectIsThereOnceOrIsUndone() throws Exception {
        compiled = Compiled.of(
                folder, processes.stream().collect(Collectors.toMap(RandomProcess::name, RandomProcess::source)));
        ExecutorService threads = Executors.newCachedThreadPool();
        temporal = new Temporal(folder);
        try {
            CompletionService<Void> ends = new ExecutorCompletionService<>(threads);
            IntStream.range(0, WORKERS).forEach(i -> ends.submit(this::killWorkers));
            IntStream.range(0, IN_FLIGHT).forEach(i -> ends.submit(this::checkRuns));
            for (int i = 0; i < IN_FLIGHT; i++) {
                ends.take().get();
            }
        } finally {
            synchronized (this) {
                isOver = true;
                workers.forEach(Process::destroyForcibly);
            }
            threads.shutdownNow();
            temporal.close();
        }
        System.out.println(kills + " kills in " + runs + " runs: " + new TreeMap<>(places));
    }

    private Void checkRuns() throws Exception {
        while (kills.get() < KILLS || places.size() < Script.Moment.values().length + 1) {
            check(runs.incrementAndGet());
        }
        return null;
    }

    private Script script(String name, int failing, int badUndo, Script.Moment moment, int victim) throws IOException {
        Script script = new Script(Files.createFile(folder.resolve(name)).toString(), failing, badUndo, moment, victim);
        Files.createFile(script.doom());
        return script;
    }

    private void check(int seed) throws Exception {
        Random random = new Random(seed * 104_729L);
        RandomProcess process = processes.get(random.nextInt(PROCESSES));
        int count = process.groups().size();
        Script.Moment moment = List.of(Script.Moment.values()).get(1 + seed % (Script.Moment.values().length - 1));
        boolean isInUndo = moment == Script.Moment.IN_UNDO;
        int failing = isInUndo ? count : random.nextBoolean() ? 0 : 1 + random.nextInt(count);
        Script local = script("local" + seed, failing, random.nextInt(2 * count), Script.Moment.NEVER, 0);
        List<String> expected = outcome(compiled.run(process.name(), local));
        List<Integer> reached = numbers(local.effects(), isInUndo ? "undo " : "do ");
        int victim = reached.isEmpty() ? 0 : reached.get(random.nextInt(reached.size()));

        Script script = script("durable" + seed, failing, local.badUndo(), moment, victim);
        DurableRun<Object, Throwable> run = runBlocking(DurableStepsCoroutines.start(
                compiled.on(temporal.client, process.name()), "run" + seed, new Wiring.Inputs<>(List.of(script))));
        CompletableFuture<List<String>> ending = future(KillsTestCoroutines.outcomeOf(DurableRunCoroutines.await(run)));
        boolean cancels = random.nextInt(4) == 0;
        if (cancels) {
            while (Files.exists(script.doom()) && !ending.isDone()) {
                Thread.sleep(20);
            }
            runBlocking(DurableRunCoroutines.cancel(run));
        }
        List<String> actual = ending.get(5, TimeUnit.MINUTES);
        if (!Files.exists(script.doom())) {
            places.merge(moment.name(), 1, Integer::sum);
            if (process.isBesideOthers(victim) && !isInUndo) {
                places.merge("group", 1, Integer::sum);
            }
        }

        String story = "seed " + seed + ", " + script + ": " + actual + " after " + script.effects() + " of\n"
                + process.source();
        List<Integer> done = numbers(script.effects(), "do ");
        List<Integer> undone = numbers(script.effects(), "undo ");
        assertEquals(Set.copyOf(done).size(), done.size(), story);
        boolean hasFinished = actual.get(0).startsWith("gave");
        assertEquals(
                done.stream()
                        .filter(step -> !hasFinished && process.undoable().contains(step))
                        .sorted(Comparator.reverseOrder())
                        .toList(),
                undone,
                story);
        assertEquals(undone.contains(script.badUndo()), actual.contains("undo " + script.badUndo()), story);
        if (!cancels || hasFinished || actual.get(0).startsWith("step")) {
            assertEquals(expected.get(0), actual.get(0), story);
            // Beside the step that fails, another may or may not finish.
            Predicate<Integer> isCertain = step -> failing == 0 || process.groupOf(step) != process.groupOf(failing);
            assertEquals(
                    numbers(local.effects(), "do ").stream()
                            .filter(isCertain)
                            .sorted()
                            .toList(),
                    done.stream().filter(isCertain).sorted().toList(),
                    story);
        }
    }

    private static List<Integer> numbers(List<String> effects, String prefix) {
        return effects.stream()
                .filter(effect -> effect.startsWith(prefix))
                .map(effect -> Integer.valueOf(effect.substring(prefix.length())))
                .toList();
    }

    private static List<String> outcome(Block<?, ?> run) {
        return runBlocking(KillsTestCoroutines.outcomeOf(run));
    }

    /** The result, or the message of each failure. */
    @Suspend
    static List<String> outcomeOf(Block<?, ?> run) {
        try {
            return List.of("gave " + run.get());
        } catch (CancelledElsewhereException cancelled) {
            return List.of("cancelled");
        } catch (Throwable first) {
            return Stream.concat(Stream.of(first), Stream.of(first.getSuppressed()))
                    .map(failure -> failure instanceof UndoFailedException ? failure.getCause() : failure)
                    .map(failure -> assertInstanceOf(IOException.class, failure).getMessage())
                    .toList();
        }
    }
}
