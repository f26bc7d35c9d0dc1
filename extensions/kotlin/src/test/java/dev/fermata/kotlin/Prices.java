package dev.fermata.kotlin;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** What the tests in Kotlin call. */
public final class Prices {
    public final CompletableFuture<Boolean> waits = new CompletableFuture<>();
    public final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();

    @Suspend
    public int price(String item) throws IOException {
        delay(1);
        if (item.isEmpty()) {
            throw new IOException("no item");
        }
        return item.length();
    }

    @Suspend
    public void hang() {
        try {
            waits.complete(true);
            awaitCancellation();
        } finally {
            cleanedUp.complete(true);
        }
    }

    @Generator
    public void ticks(Emitter<Integer> out) {
        try {
            for (int tick = 1; ; tick++) {
                out.emit(tick);
            }
        } finally {
            cleanedUp.complete(true);
        }
    }
}
