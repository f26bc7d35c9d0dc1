package dev.fermata.benchmarks.workloads;

import static dev.fermata.Coroutines.startCoroutine;
import static dev.fermata.Coroutines.suspendCoroutine;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import org.jspecify.annotations.Nullable;

/** Runs a coroutine without a dispatcher, and resumes it each time it parks. */
final class Driver implements Continuation<Long> {
    /** The last two digits of the numbers at which {@link #pass} parks. */
    int parkAt = -1;

    @Nullable
    Continuation<Integer> parked;

    private long total;

    @Override
    public CoroutineContext context() {
        return CoroutineContext.EMPTY;
    }

    @Override
    public void resumeWith(Result<? extends Long> result) {
        total = result.getOrThrow();
    }

    /** The result stays boxed, as it does in Kotlin, which makes this a tail call in both. */
    @Suspend
    Integer park() {
        return suspendCoroutine(continuation -> parked = continuation);
    }

    @Suspend
    int pass(int x) {
        return x % 100 == parkAt ? park() + x : x;
    }

    long run(Block<Long, ?> body) {
        startCoroutine(body, this);
        for (Continuation<Integer> next = parked; next != null; next = parked) {
            parked = null;
            next.resume(0);
        }
        return total;
    }
}
