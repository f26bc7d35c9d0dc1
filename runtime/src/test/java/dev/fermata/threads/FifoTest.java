package dev.fermata.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FifoTest {
    @Test
    void itAgreesWithADeque() {
        Random random = new Random(1);
        Fifo<Integer> fifo = new Fifo<>();
        Deque<Integer> model = new ArrayDeque<>();
        for (int i = 0; i < 20_000; i++) {
            fifo.makeRoom(random.nextInt(20));
            if (random.nextInt(100) < (i < 10_000 ? 55 : 40)) {
                fifo.add(i);
                model.add(i);
            } else {
                assertEquals(model.poll(), fifo.poll());
            }
            assertEquals(model.size(), fifo.size());
        }
    }
}
