package dev.fermata.internal.timers;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A binary heap of timers by deadline. Each timer knows its slot, so that it can be taken out at once. Not thread-safe.
 */
final class TimerHeap {
    private static final int LEAST_CAPACITY = 16;

    private @Nullable Timer[] timers = new Timer[LEAST_CAPACITY];
    private long[] deadlines = new long[LEAST_CAPACITY];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    /** The earliest deadline, or the largest long if there is none. */
    long earliest() {
        return size == 0 ? Long.MAX_VALUE : deadlines[0];
    }

    void add(Timer timer, long deadline) {
        if (size == timers.length) {
            resize(2 * size);
        }
        place(size++, timer, deadline);
    }

    Timer removeEarliest() {
        Timer first = timerAt(0);
        remove(first);
        return first;
    }

    void remove(Timer timer) {
        int slot = timer.slot();
        if (slot < 0) {
            return;
        }
        timer.moveTo(Timer.REMOVED);
        Timer last = timerAt(--size);
        timers[size] = null;
        if (slot < size) {
            place(slot, last, deadlines[size]);
        }
        if (size < timers.length / 4 && timers.length > LEAST_CAPACITY) {
            try {
                resize(timers.length / 2);
            } catch (OutOfMemoryError e) {
                // The larger arrays serve as well.
            }
        }
    }

    /** Moves the hole at {@code slot} up or down to where {@code deadline} belongs, and fills it. */
    private void place(int slot, Timer timer, long deadline) {
        for (int parent = (slot - 1) / 2; slot > 0 && deadlines[parent] > deadline; parent = (slot - 1) / 2) {
            put(slot, timerAt(parent), deadlines[parent]);
            slot = parent;
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            child += child + 1 < size && deadlines[child + 1] < deadlines[child] ? 1 : 0;
            if (deadlines[child] >= deadline) {
                break;
            }
            put(slot, timerAt(child), deadlines[child]);
            slot = child;
        }
        put(slot, timer, deadline);
    }

    private void put(int slot, Timer timer, long deadline) {
        timers[slot] = timer;
        deadlines[slot] = deadline;
        timer.moveTo(slot);
    }

    private Timer timerAt(int slot) {
        return requireNonNull(timers[slot]);
    }

    private void resize(int capacity) {
        long[] resized = Arrays.copyOf(deadlines, capacity); // Neither changes unless both can.
        timers = Arrays.copyOf(timers, capacity);
        deadlines = resized;
    }
}
