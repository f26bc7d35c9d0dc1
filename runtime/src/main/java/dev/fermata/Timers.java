package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The clock behind {@code delay} and {@code withTimeout}: one thread, which fires in the order of the deadlines. */
final class Timers {
    private static final String THREAD = "fermata-timer";

    private Timers() {}

    static Registration schedule(CoroutineContext context, Duration delay, Runnable action) {
        return context.get(ContinuationInterceptor.KEY) instanceof CoroutineDispatcher dispatcher
                ? dispatcher.schedule(delay, action)
                : schedule(delay, action);
    }

    static Registration schedule(Duration delay, Runnable action) {
        // The conversion saturates, so a huge duration is merely very long.
        Future<?> timer = Clock.EXECUTOR.schedule(
                () -> Failures.guard(CoroutineContext.EMPTY, action),
                TimeUnit.NANOSECONDS.convert(delay),
                TimeUnit.NANOSECONDS);
        return () -> timer.cancel(false);
    }

    static @Nullable Object delay(Duration duration, Continuation<?> caller) {
        if (requireNonNull(duration, "duration").isNegative() || duration.isZero()) {
            JobNode.ensureActive(caller.context());
            return null;
        }
        Suspension<@Nullable Void> suspension = Suspension.begin(caller);
        Registration timer = schedule(caller.context(), duration, () -> suspension.resume(null));
        suspension.invokeOnCancellation(cause -> timer.dispose());
        return suspension.getOrThrow();
    }

    static boolean isTimerThread() {
        return Thread.currentThread().getName().equals(THREAD);
    }

    static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(null, task, name, 0, false);
            thread.setDaemon(true);
            return thread;
        };
    }

    private static final class Clock {
        private static final ScheduledThreadPoolExecutor EXECUTOR = new ScheduledThreadPoolExecutor(1, daemons(THREAD));

        static {
            EXECUTOR.setRemoveOnCancelPolicy(true);
        }
    }
}
