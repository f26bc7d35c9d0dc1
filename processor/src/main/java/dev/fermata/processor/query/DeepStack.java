package dev.fermata.processor.query;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Runs work that recurses over the user's trees. It needs more stack for each level than javac does, and must not fail
 * on code that javac takes.
 */
public final class DeepStack {
    /** Only reserved, not used, until the code is that deep. */
    private static final long BYTES = 128L << 20;

    /** Trees of this depth fit on any stack on which javac has attributed them. */
    private static final int SHALLOW = 64;

    private DeepStack() {}

    /** Runs {@code work}, which recurses over {@code tree}. Starting a thread for each class would cost more than the work. */
    public static void runOver(Tree tree, Runnable work) {
        int[] deepest = {0};
        new TreeScanner<@Nullable Void, Integer>() {
            @Override
            public @Nullable Void scan(@Nullable Tree inner, Integer depth) {
                deepest[0] = Math.max(deepest[0], depth);
                return deepest[0] > SHALLOW ? null : super.scan(inner, depth + 1);
            }
        }.scan(tree, 0);
        if (deepest[0] > SHALLOW) {
            run(work);
        } else {
            work.run();
        }
    }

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
