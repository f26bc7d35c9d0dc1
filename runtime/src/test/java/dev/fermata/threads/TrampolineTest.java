package dev.fermata.threads;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrampolineTest {
    private final List<String> log = new ArrayList<>();

    @Test
    void aTaskWaitsForTheOneThatItIsInButNotForACallback() {
        Trampoline.run(() -> {
            Trampoline.run(() -> log.add("queued"));
            Trampoline.callBack(() -> Trampoline.run(() -> log.add("from callback")));
            log.add("outer");
        });
        assertEquals(List.of("from callback", "outer", "queued"), log);
    }

    @Test
    void codeThatBlocksRunsWhatWaitsAtEveryLevel() {
        Trampoline.run(() -> {
            Trampoline.run(() -> log.add("queued"));
            Trampoline.callBack(() -> {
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
            Trampoline.run(() -> Trampoline.callBack(() -> chain(left - 1)));
        }
    }
}
