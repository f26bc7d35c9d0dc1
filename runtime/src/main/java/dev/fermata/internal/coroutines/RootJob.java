package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNull;

import dev.fermata.Registration;
import dev.fermata.RootScope;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.Unawaited;
import dev.fermata.internal.timers.Clock;
import dev.fermata.internal.timers.Timer;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Lane;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** The job of a {@link RootScope}. It has no body, and ends once it is closed to new work and its children have ended. */
public final class RootJob extends Joinable {
    private final Unawaited unawaited = new Unawaited();
    private volatile boolean isShuttingDown;

    public RootJob(CoroutineContext context) {
        // With the default named here, the children share one setting.
        super(null, Task.withHandlerOfClock(Task.withInterceptor(context)));
    }

    public CompletableFuture<Boolean> shutdown(Duration limit) {
        requireNonNull(limit, "limit");
        Headroom.requireToLoad(2);
        isShuttingDown = true;
        finishBody();
        if (limit.isNegative() || limit.isZero()) {
            cancelUnchecked();
        } else if (!isCompleted()) {
            Registration timer = Clock.schedule(JobContext.dispatcherOf(context()), limit, new Timer.Plain() {
                @Override
                public void run() {
                    cancel(new CancellationException("The scope did not shut down within " + limit));
                }
            });
            whenCompleted(timer::dispose);
        }
        return JobFuture.of(this, () -> Result.success(!isCancelled()), false);
    }

    @Override
    public Unawaited unawaited() {
        return unawaited;
    }

    @Override
    protected boolean isOpen() {
        return !isCancelled() && !isShuttingDown;
    }

    @Override
    protected void onCancelled() {
        Lane.offTimer(this, this::finishBody);
    }

    @Override
    protected String kind() {
        return "root scope";
    }
}
