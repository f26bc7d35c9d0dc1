package dev.fermata.internal.timers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the heap with a list, under seeded additions and removals. */
class TimerHeapTest {
    private static final class Entry implements Timer {
        final long deadline;
        private int slot = UNUSED;

        Entry(long deadline) {
            this.deadline = deadline;
        }

        @Override
        public int slot() {
            return slot;
        }

        @Override
        public void moveTo(int slot) {
            this.slot = slot;
        }

        @Override
        public void run() {}
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void alwaysGivesTheEarliest(int seed) {
        Random random = new Random(seed);
        TimerHeap heap = new TimerHeap();
        List<Entry> model = new ArrayList<>();
        for (int step = 0; step < 3000 || !model.isEmpty(); step++) {
            if (step < 3000 && (model.isEmpty() || random.nextInt(3) > 0)) {
                Entry added = new Entry(random.nextInt(500));
                heap.add(added, added.deadline);
                model.add(added);
            } else if (random.nextBoolean()) {
                Entry cancelled = model.remove(random.nextInt(model.size()));
                heap.remove(cancelled);
                heap.remove(cancelled);
            } else {
                long due = heap.earliest();
                Entry first = (Entry) heap.removeEarliest();
                assertEquals(due, first.deadline);
                assertTrue(model.remove(first));
            }
            assertEquals(
                    model.stream().mapToLong(entry -> entry.deadline).min().orElse(Long.MAX_VALUE), heap.earliest());
        }
    }
}
