package dev.fermata.temporal;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.StepKeys;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * What happens in one run of a random process. Each step and undo writes its effect to a file, with its key.
 *
 * @param failing the step that throws, or 0
 * @param badUndo the step whose undo throws after its effect, or 0
 * @param victim the step at which a worker asks to be killed, once
 */
public record Script(String file, int failing, int badUndo, Moment moment, int victim) {
    public enum Moment {
        NEVER,
        BEFORE_EFFECT,
        AFTER_EFFECT,
        BETWEEN_STEPS,
        IN_UNDO
    }

    @Suspend
    public String step(int step, String taken) throws IOException {
        mayDie(Moment.BEFORE_EFFECT, step);
        delay(step % 3 * 5L);
        if (step == failing) {
            throw new IOException("step " + step);
        }
        note("do " + step);
        mayDie(Moment.AFTER_EFFECT, step);
        if (isDue(Moment.BETWEEN_STEPS, step)) {
            CompletableFuture.delayedExecutor(step * 4L, TimeUnit.MILLISECONDS)
                    .execute(() -> System.out.println("kill"));
        }
        return step + "(" + taken + ")";
    }

    @Suspend
    public void undo(int step, String result) throws IOException {
        assertTrue(result.startsWith(step + "("), result);
        note("undo " + step);
        mayDie(Moment.IN_UNDO, step);
        if (step == badUndo) {
            throw new IOException("undo " + step);
        }
    }

    @Suspend
    void mayDie(Moment now, int step) throws IOException {
        if (isDue(now, step)) {
            System.out.println("kill");
            nonCancellable(() -> delay(Duration.ofHours(1)));
        }
    }

    boolean isDue(Moment now, int step) throws IOException {
        return now == moment && step == victim && Files.deleteIfExists(doom());
    }

    /** It is there until a worker has asked to be killed. */
    Path doom() {
        return Path.of(file + ".doom");
    }

    void note(String effect) throws IOException {
        Files.writeString(Path.of(file), effect + "=" + StepKeys.current() + "\n", StandardOpenOption.APPEND);
    }

    /** The effects in their order, as a service that honours keys would have them. */
    List<String> effects() throws IOException {
        Map<String, String> byKey = new LinkedHashMap<>();
        for (String line : Files.readAllLines(Path.of(file))) {
            String[] parts = line.split("=", -1);
            assertEquals(parts[0], byKey.computeIfAbsent(parts[1], key -> parts[0]), "two effects share a key");
        }
        return List.copyOf(byKey.values());
    }
}
