package dev.fermata.threads;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

@SuppressWarnings("InfiniteRecursion")
class HeadroomTest {
    private int spareCalls;

    /** Goes down to the last frame in which the check passes, and counts the calls that fit below it. */
    private void descend() {
        Headroom.require();
        try {
            descend();
        } catch (StackOverflowError refused) {
            count();
        }
    }

    private void count() {
        spareCalls++;
        try {
            count();
        } catch (StackOverflowError end) {
            // The count is complete.
        }
    }

    @Test
    void itLeavesRoomAlsoOnceItIsCompiled() {
        for (int round = 0; round < 30; round++) {
            spareCalls = 0;
            descend();
            assertTrue(spareCalls > 100, "only " + spareCalls + " calls fit in round " + round);
        }
    }
}
