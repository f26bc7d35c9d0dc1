package dev.fermata.processor.query;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Runs work that recurses over the user's trees. It needs more stack for each level than javac does, and must not fail
 * on code that javac takes.
 */
public final class DeepStack {
    /** Only reserved, not used, until the code is that deep. */
    private static final long BYTES = 128L << 20;

    private DeepStack() {}

    /** Runs {@code work} on another thread while this one waits, and throws what it throws. */
    public static void run(Runnable work) {
        try {
            CompletableFuture.runAsync(work, task -> new Thread(null, task, "fermata-processor", BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
