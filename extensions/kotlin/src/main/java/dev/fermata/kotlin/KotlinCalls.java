package dev.fermata.kotlin;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.nonCancellable;
import static java.util.Objects.requireNonNull;

import dev.fermata.CancelledElsewhereException;
import dev.fermata.Coroutines;
import dev.fermata.annotation.Suspend;
import dev.fermata.linkage.Frames;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import kotlin.coroutines.Continuation;
import kotlinx.coroutines.Job;
import org.jspecify.annotations.Nullable;

/**
 * Calls Kotlin's {@code suspend} functions, which Java sees with a continuation as their last parameter.
 *
 * <pre>{@code
 * String name = awaitKotlin(c -> repository.load(id, c));
 * }</pre>
 */
public final class KotlinCalls {
    /**
     * A call of a Kotlin function, with all but its continuation.
     *
     * @param <T> the type of its result
     */
    @FunctionalInterface
    public interface Call<T extends @Nullable Object> {
        /**
         * Makes the call, and nothing else.
         *
         * @param continuation the function's last argument
         * @return what the function returns
         * @throws Throwable what it throws
         */
        @Nullable
        Object start(Continuation<T> continuation) throws Throwable;
    }

    private KotlinCalls() {}

    /**
     * Calls the function on the caller's dispatcher, with the caller's carried thread-locals, and waits for it. If the caller is
     * cancelled, so is the function, and this throws once its clean-up has ended.
     *
     * @param call the call, as in {@code c -> repository.load(id, c)}
     * @param <T> the type of the result, which javac takes from the variable that gets it
     * @return the function's result. Its failure is thrown unwrapped; {@code mayThrow} makes a checked one catchable
     * @throws CancelledElsewhereException if something in Kotlin has cancelled it, as its {@code withTimeout} does
     */
    @Suspend
    public static <T extends @Nullable Object> T awaitKotlin(Call<T> call) {
        requireNonNull(call, "call");
        Coroutines.ensureActive();
        KotlinCoroutine<T> running = new KotlinCoroutine<>();
        Job job = running.start(call, coroutineContext());
        Optional<Throwable> failure;

        try {
            failure = Coroutines.await(running.ended.copy());
        } catch (CancellationException cancelled) {

            job.cancel(cancelled);
            failure = nonCancellable(() -> Coroutines.await(running.ended));
        }
        Throwable cause = failure.orElse(null);
        if (cause == null || (cause instanceof CancellationException && running.hasReturned)) {
            return running.value();
        }
        if (cause instanceof CancellationException cancellation) {
            Coroutines.ensureActive();
            throw new CancelledElsewhereException(cancellation);
        }
        throw Frames.rethrow(cause);
    }
}
