package dev.fermata.internal.channels;

import dev.fermata.threads.Threads;
import java.util.function.IntSupplier;

/**
 * Lets one side of a buffered channel spin for a moment before it suspends. Two quick coroutines on different threads
 * otherwise fill and empty the buffer by turns, and spend their time waking each other.
 *
 * <p>A side earns some spins by finding the other one waiting, and uses them only if it then has to wait itself. So neither
 * spins while one of them sets the pace, and both suspend from time to time. After a spin that was in vain it lets more and
 * more chances pass. Threads race for these fields, which decide only how long something takes.
 */
final class Patience {
    /** About the time that it takes to wake a thread. */
    private static final long LONGEST_NANOS = 50_000;

    /** How long it goes on waiting for half a buffer, once it could have one element. */
    private static final long BATCH_NANOS = 2_000;

    private static final int SPINS = 64;
    private static final int MOST_SKIPPED = 1023;
    private static final boolean HAS_CORES = Runtime.getRuntime().availableProcessors() > 1;

    private long thread;
    private int spins;
    private int penalty;
    private int skipped;

    /** This side has found the other waiting, and woken it. */
    void earn() {
        thread = Threads.currentId();
        if (spins == 0 && skipped++ >= penalty) {
            spins = SPINS;
            skipped = 0;
        }
    }

    boolean maySpinFor(Patience other) {
        return spins > 0 && HAS_CORES && other.thread != 0 && other.thread != Threads.currentId();
    }

    /** Spins until {@code available}, which gives the elements or the room, is {@code wanted}. */
    void spin(IntSupplier available, int wanted) {
        long start = System.nanoTime();
        long limit = LONGEST_NANOS;
        int found;
        for (long passed = 0;
                (found = available.getAsInt()) < wanted && passed < limit;
                passed = System.nanoTime() - start) {
            if (found > 0) {
                limit = Math.min(limit, passed + BATCH_NANOS);
            }
            for (int i = 0; i < 8; i++) {
                Thread.onSpinWait();
            }
        }
        spins = found > 0 ? spins - 1 : 0;
        penalty = found > 0 ? penalty / 2 : Math.min(MOST_SKIPPED, 2 * penalty + 1);
    }
}
