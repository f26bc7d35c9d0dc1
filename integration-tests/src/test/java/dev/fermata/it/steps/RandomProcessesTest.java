package dev.fermata.it.steps;

import static dev.fermata.Coroutines.*;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.CancelledElsewhereException;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.Dispatchers;
import dev.fermata.FailureHandler;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.it.steps.Script.Fault;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs random processes with a fault at each step and each undo in turn, on one thread and on many. Each runs both as
 * {@code run} and as a copy of {@code perform} in a class of the user's. {@code -Dprocesses} sets how many.
 */
class RandomProcessesTest {
    /** As written, each run starts threads. */
    private static final int BATCH = Boolean.getBoolean("fermata.asWritten") ? 8 : 40;

    @TempDir
    Path work;

    @Test
    void eachFinishedStepIsUndoneOnceInOrderAndNoFailureIsLost() throws Exception {
        for (long first = 0; first < Integer.getInteger("processes", BATCH); first += BATCH) {
            List<RandomProcess> processes = LongStream.range(first, first + BATCH)
                    .mapToObj(RandomProcess::new)
                    .toList();
            Path classes = Files.createTempDirectory(work, "classes");
            Map<String, String> sources = new HashMap<>();
            processes.forEach(process -> sources.put(process.name, process.source()));
            compile(sources, classes);
            sources.clear();
            for (RandomProcess process : processes) {
                sources.put(process.name + "Copy", copyOfPerform(process, classes));
            }
            compile(sources, classes);
            try (URLClassLoader loader =
                    new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
                for (RandomProcess process : processes) {
                    injectEverywhere(process, loader);
                }
            }
        }
    }

    private static String copyOfPerform(RandomProcess process, Path classes) throws IOException {
        String companion = Files.readString(classes.resolve("cases/" + process.name + "Coroutines.java"));
        int start = companion.indexOf("@Suspend\n");
        return companion.substring(companion.indexOf("package"), companion.indexOf("/**"))
                + "public class " + process.name + "Copy {"
                + companion.substring(start, companion.indexOf("\n    }\n", start)) + "}}";
    }

    private void compile(Map<String, String> sources, Path classes) throws IOException {
        String path = System.getProperty("java.class.path");
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-auxiliaryclass,-path,-processing",
                "-Werror",
                "-implicit:none",
                "-processorpath",
                path,
                "-cp",
                path + File.pathSeparator + classes,
                "-d",
                classes.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(work.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        assertEquals(0, ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)));
    }

    private void injectEverywhere(RandomProcess process, ClassLoader loader) throws Exception {
        int count = process.steps.size();
        SplittableRandom random = new SplittableRandom(process.name.hashCode());
        check(process, loader, Map.of(), Map.of());
        for (int step = 0; step < count; step++) {
            for (Fault fault : Fault.values()) {
                check(process, loader, Map.of(step, fault), Map.of());
                Map<Integer, Fault> two = new HashMap<>(Map.of(step, fault));
                two.putIfAbsent(
                        random.nextInt(count), List.of(Fault.values()).get(random.nextInt(Fault.values().length)));
                check(process, loader, two, Map.of(random.nextInt(count), Fault.THROWS_LATER));
                for (Fault last : List.of(Fault.THROWS_LATER, Fault.CANCELS_AND_FINISHES)) {
                    check(process, loader, Map.of(count - 1, last), Map.of(step, fault));
                }
            }
        }
    }

    private void check(
            RandomProcess process, ClassLoader loader, Map<Integer, Fault> inSteps, Map<Integer, Fault> inUndos)
            throws Exception {
        Class<?> type = loader.loadClass("cases." + process.name);
        Object steps =
                loader.loadClass(type.getName() + "$Impl").getConstructor().newInstance();
        for (String entry : List.of("Coroutines.run", "CopyCoroutines.perform")) {
            for (CoroutineContext context : List.of(CoroutineContext.EMPTY, Dispatchers.DEFAULT)) {
                Script script = new Script(process.name.hashCode(), inSteps, inUndos);
                Block<?, ?> block =
                        (Block<?, ?>) loader.loadClass(type.getName() + entry.substring(0, entry.indexOf('.')))
                                .getMethod(entry.substring(entry.indexOf('.') + 1), type, Script.class, String.class)
                                .invoke(null, steps, script, "in");
                List<Throwable> reported = new CopyOnWriteArrayList<>();
                FailureHandler handler = (where, failure) -> reported.add(failure);
                Result<Object> outcome =
                        runBlocking(context.plus(handler), RandomProcessesTestCoroutines.outcome(block, script));
                String story = process.name + entry + " in " + context + " with " + inSteps + " and " + inUndos + ": "
                        + outcome;
                checkUndos(process, script, outcome, story);
                checkFailures(script, outcome, reported, story);
                checkProgress(process, script, inSteps, story);
            }
        }
    }

    @Suspend
    static Result<Object> outcome(Block<?, ?> block, Script script) {
        return supervisorScope(scope -> {
            Deferred<Object, ?> run = scope.async(CoroutineContext.EMPTY, CoroutineStart.LAZY, block);
            script.job = run;
            try {
                return Result.success(run.await());
            } catch (Throwable thrown) {
                return Result.failure(thrown);
            }
        });
    }

    private static void checkUndos(RandomProcess process, Script script, Result<Object> outcome, String story) {
        List<String> due = new ArrayList<>();
        for (int i = process.steps.size() - 1; i >= 0; i--) {
            List<String> takes = process.steps.get(i).undoTakes();
            if (script.finished.containsKey(i)) {
                assertEquals(process.valueOf(i), script.finished.get(i), story);
                if (takes != null && !outcome.isSuccess()) {
                    due.add(Script.value(i, process.values(takes, i, true)));
                }
            }
        }
        assertEquals(due, script.undone, story);
        assertEquals(List.of(), script.overlaps, story);
        if (outcome.isSuccess()) {
            assertEquals(process.steps.size(), script.finished.size(), story);
            assertEquals(
                    process.steps.get(process.result).isVoid() ? null : process.valueOf(process.result),
                    outcome.getOrNull(),
                    story);
        }
    }

    private static void checkFailures(Script script, Result<Object> outcome, List<Throwable> reported, String story) {
        List<Throwable> seen = new ArrayList<>(reported);
        Throwable first = outcome.exceptionOrNull();
        if (first instanceof IOException) {
            seen.add(first);
            seen.addAll(List.of(first.getSuppressed()));
        } else if (first != null) {
            assertTrue(script.job.isCancelled() && first instanceof CancelledElsewhereException, story);
        }
        assertEquals(script.thrown.size(), seen.size(), story);
        assertTrue(seen.containsAll(script.thrown), story);
    }

    /** No step begins twice, nor before the groups ahead of it have finished, nor after a group that had a fault. */
    private static void checkProgress(RandomProcess process, Script script, Map<Integer, Fault> faults, String story) {
        assertEquals(script.begun.stream().distinct().toList(), script.begun, story);
        for (int begun : script.begun) {
            for (int i = 0;
                    process.steps.get(i).group() < process.steps.get(begun).group();
                    i++) {
                assertTrue(script.finished.containsKey(i), story);
                assertEquals(Fault.FINISHES_REGARDLESS, faults.getOrDefault(i, Fault.FINISHES_REGARDLESS), story);
            }
        }
    }
}
