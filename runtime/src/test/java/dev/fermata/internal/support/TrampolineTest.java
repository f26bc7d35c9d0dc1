package dev.fermata.internal.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.core.CoroutineContext;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrampolineTest {
    private static final CoroutineContext NONE = CoroutineContext.EMPTY;

    private final List<String> log = new ArrayList<>();

    @Test
    void aTaskWaitsForTheOneThatItIsInButNotForACallback() {
        Trampoline.run(NONE, () -> {
            Trampoline.run(NONE, () -> log.add("queued"));
            Trampoline.callBack(NONE, () -> Trampoline.run(NONE, () -> log.add("from callback")));
            log.add("outer");
        });
        assertEquals(List.of("from callback", "outer", "queued"), log);
    }

    @Test
    void codeThatBlocksRunsWhatWaitsAtEveryLevel() {
        Trampoline.run(NONE, () -> {
            Trampoline.run(NONE, () -> log.add("queued"));
            Trampoline.callBack(NONE, () -> {
                Trampoline.runQueued();
                log.add("blocks");
            });
        });
        assertEquals(List.of("queued", "blocks"), log);
    }

    @Test
    void aChainOfCallbacksKeepsTheStackFlat() {
        chain(100_000);
        assertEquals(List.of("end"), log);
    }

    private void chain(int left) {
        if (left == 0) {
            log.add("end");
        } else {
            Trampoline.run(NONE, () -> Trampoline.callBack(NONE, () -> chain(left - 1)));
        }
    }
}
