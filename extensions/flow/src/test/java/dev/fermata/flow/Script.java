package dev.fermata.flow;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;

import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.test.VirtualTime;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Generators that write what they do into a log. */
class Script {
    final List<String> log = new CopyOnWriteArrayList<>();

    @Generator
    void emitNumbers(String name, int count, Emitter<Integer> out) {
        try {
            for (int i = 1; i <= count; i++) {
                log.add(name + i);
                out.emit(i);
            }
        } finally {
            nonCancellable(() -> delay(1));
            log.add(name + " closed");
        }
    }

    Flow<Integer> numbers(String name, int count) {
        return ScriptCoroutines.emitNumbers(this, name, count);
    }

    /** Emits each of {@code times} at that many milliseconds; a negative one fails then instead, and the last ends it. */
    @Generator
    static void emitAt(int[] times, Emitter<Integer> out) throws IOException {
        int now = 0;
        for (int i = 0; i < times.length; i++) {
            delay(Math.abs(times[i]) - now);
            now = Math.abs(times[i]);
            if (times[i] < 0) {
                throw new IOException("at " + now);
            } else if (i + 1 < times.length) {
                out.emit(now);
            }
        }
    }

    static Flow<Integer> at(int... times) {
        return ScriptCoroutines.emitAt(times);
    }

    /** Each element, and then the end or the failure, with the time at which the consumer got it. */
    @Suspend
    static String timeline(Flow<?> flow, VirtualTime time) {
        long start = time.now().toMillis();
        StringBuilder text = new StringBuilder();
        try {
            for (Object element : flow.each()) {
                text.append(element + "@" + (time.now().toMillis() - start) + " ");
            }
            text.append("end");
        } catch (Exception e) {
            text.append(e.getClass().getSimpleName());
        }
        return text + "@" + (time.now().toMillis() - start);
    }
}
