package dev.fermata.threads;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LaneTest {
    private final Object owner = new Object();
    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private final CompletableFuture<Void> second = new CompletableFuture<>();

    @AfterEach
    void releaseTheFirst() {
        release.complete(null);
    }

    @Test
    void aTaskThatBlocksHoldsUpItsOwnLaneOnly() {
        CompletableFuture<Void> other = new CompletableFuture<>();
        Lane.submit(owner, release::join);
        Lane.submit(owner, () -> second.complete(null));
        Lane.submit(new Object(), () -> other.complete(null));
        other.join();
        assertFalse(second.isDone());
        release.complete(null);
        second.join();
    }

    @Test
    void oneThatHasLeftHoldsUpNothing() {
        Lane.submit(owner, () -> {
            Lane.leave();
            release.join();
        });
        Lane.submit(owner, () -> second.complete(null));
        assertNull(second.join());
    }
}
