package dev.fermata;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.dispatch.DispatchedContinuation;
import dev.fermata.internal.dispatch.LimitedDispatcher;
import dev.fermata.internal.timers.Clock;
import dev.fermata.linkage.Frames;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An interceptor that resumes coroutines as tasks on some thread or pool. */
public abstract class CoroutineDispatcher implements ContinuationInterceptor {
    /** For subclasses. */
    protected CoroutineDispatcher() {}

    /**
     * Whether a resume from the current thread must go through {@link #dispatch}. If not, it runs in place.
     *
     * @param context the coroutine's context
     * @return true unless it may run in place
     */
    public boolean isDispatchNeeded(CoroutineContext context) {
        return true;
    }

    /**
     * Has {@code task} run once, later. If this throws, the coroutine is cancelled and its clean-up runs on {@link
     * Dispatchers#BLOCKING}.
     *
     * @param context the coroutine's context
     * @param task one turn of a coroutine
     */
    public abstract void dispatch(CoroutineContext context, Runnable task);

    /**
     * Has {@code action}, which is quick, run on any thread after {@code delay}; of two, the one due earlier runs
     * first. This is the clock of {@code delay} and {@code withTimeout}, so override it only to change time itself.
     *
     * @param delay how long from now
     * @param action what to run
     * @return what takes the action back
     */
    public Registration schedule(Duration delay, Runnable action) {
        return Clock.scheduleFor(this, delay, action);
    }

    /**
     * A view of this dispatcher that runs at most {@code parallelism} coroutines at a time, in the order in which they
     * became ready. One that is suspended does not count; to limit those too, use a {@link Semaphore}. Each call gives
     * a view with a limit of its own, so keep it in a field.
     *
     * <pre>{@code
     * CoroutineDispatcher database = Dispatchers.BLOCKING.limitedParallelism(10);
     * }</pre>
     *
     * @param parallelism how many at most, and at least 1
     * @return the new dispatcher
     */
    public CoroutineDispatcher limitedParallelism(int parallelism) {
        return LimitedDispatcher.of(this, parallelism);
    }

    @Override
    public final <T extends @Nullable Object> Continuation<T> interceptContinuation(Continuation<T> continuation) {
        return Frames.expecting(new DispatchedContinuation(this, continuation));
    }
}
