package dev.fermata.it.steps;

import static dev.fermata.Coroutines.*;

import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** What the steps and undos of a random process do in one run, and a record of it. Steps count from 0. */
public final class Script {
    enum Fault {
        THROWS_AT_ONCE,
        THROWS_LATER,
        CANCELS_AND_WAITS,
        CANCELS_AND_FINISHES,
        /** It holds out against its group's failure, which only shows beside another fault. */
        FINISHES_REGARDLESS
    }

    private final Map<Integer, Fault> inSteps;
    private final Map<Integer, Fault> inUndos;
    private final long seed;
    volatile Job job;

    final List<Integer> begun = new CopyOnWriteArrayList<>();
    final Map<Integer, String> finished = new ConcurrentHashMap<>();
    final List<String> undone = new CopyOnWriteArrayList<>();
    final List<Throwable> thrown = new CopyOnWriteArrayList<>();
    final List<String> overlaps = new CopyOnWriteArrayList<>();
    private final AtomicInteger running = new AtomicInteger();

    Script(long seed, Map<Integer, Fault> inSteps, Map<Integer, Fault> inUndos) {
        this.seed = seed;
        this.inSteps = inSteps;
        this.inUndos = inUndos;
    }

    /** The value of a step that took these arguments. */
    static String value(int step, List<String> arguments) {
        return step + "#" + arguments.hashCode();
    }

    @Suspend
    public String step(int step, String... arguments) throws IOException {
        begun.add(step);
        running.incrementAndGet();
        try {
            act(inSteps.get(step), step);
            String value = value(step, List.of(arguments));
            finished.put(step, value);
            return value;
        } finally {
            running.decrementAndGet();
        }
    }

    @Suspend
    public void undo(int step, String... arguments) throws IOException {
        if (running.incrementAndGet() != 1) {
            overlaps.add("undo " + step);
        }
        try {
            Fault fault = inUndos.get(step);
            undone.add(value(step, List.of(arguments)));
            act(fault == Fault.CANCELS_AND_WAITS ? Fault.CANCELS_AND_FINISHES : fault, step);
            yieldNow();
        } catch (CancellationException e) {
            overlaps.add("a cancellation in undo " + step);
        } finally {
            running.decrementAndGet();
        }
    }

    @Suspend
    private void act(Fault fault, int step) throws IOException {
        if (fault == Fault.FINISHES_REGARDLESS) {
            nonCancellable(() -> pause(4));
            return;
        }
        if (fault != Fault.THROWS_AT_ONCE) {
            pause(new SplittableRandom(seed + step).nextInt(3));
        }
        if (fault == Fault.THROWS_AT_ONCE || fault == Fault.THROWS_LATER) {
            IOException failure = new IOException("in " + step);
            thrown.add(failure);
            throw failure;
        }
        if (fault != null) {
            job.cancel();
        }
        if (fault == Fault.CANCELS_AND_WAITS) {
            awaitCancellation();
        }
    }

    @Suspend
    private static void pause(int turns) {
        for (int i = 0; i < turns; i++) {
            yieldNow();
        }
    }
}
