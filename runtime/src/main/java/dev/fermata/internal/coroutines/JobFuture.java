package dev.fermata.internal.coroutines;

import dev.fermata.core.Result;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.support.Failures;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Trampoline;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The future of a job, or one that depends on it. To wait for it is to block, so it first runs what waits for this
 * thread, and refuses a wait that cannot end.
 */
final class JobFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    /** The job that is yet to complete this future, or the one on which it depends. */
    private final AtomicReference<@Nullable JobNode> job;

    /** Whether its failure is the job's own exception, with no wrapper around it. */
    final boolean isDirect;

    private JobFuture(AtomicReference<@Nullable JobNode> job, boolean isDirect) {
        this.job = job;
        this.isDirect = isDirect;
    }

    /** If {@code isOnlyWitness}, a failure that comes too late for the future is reported. */
    static <T extends @Nullable Object> CompletableFuture<T> of(
            JobNode job, Supplier<Result<T>> outcome, boolean isOnlyWitness) {
        JobFuture<T> future = new JobFuture<>(new AtomicReference<>(job), true);
        job.start();
        job.invokeOnCompletion(cause -> {
            Result<T> result = outcome.get();
            Throwable thrown = result.exceptionOrNull();
            future.job.set(null);
            if (!future.completeUnchecked(result) && thrown != null && isOnlyWitness && job.failure() != null) {
                Failures.report(job.context(), thrown);
            }
        });
        CompletableFuture<?> unused = future.whenComplete((value, failure) -> job.cancelUnchecked());
        return future;
    }

    private boolean completeUnchecked(Result<T> result) {
        Throwable thrown = result.exceptionOrNull();
        return thrown == null ? super.complete(result.getOrThrow()) : super.completeExceptionally(thrown);
    }

    // These three cancel the job, in a callback whose overflow the future would swallow.

    @Override
    public boolean cancel(boolean mayInterrupt) {
        Headroom.requireToLoad(1);
        return super.cancel(mayInterrupt);
    }

    @Override
    public boolean complete(T value) {
        Headroom.requireToLoad(1);
        return super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        Headroom.requireToLoad(1);
        return super.completeExceptionally(failure);
    }

    /** For the kernel, which has checked the stack before. */
    void cancelUnchecked() {
        super.cancel(true);
    }

    @Override
    public <U extends @Nullable Object> CompletableFuture<U> newIncompleteFuture() {
        return new JobFuture<>(job, false);
    }

    @Override
    public T join() {
        boolean interrupted = false;
        try {
            while (!isDone()) {
                try {
                    awaitDone();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        if (!isDone()) {
            awaitDone();
        }
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (!isDone()) {
            Trampoline.runQueued();
        }
        return super.get(timeout, unit);
    }

    private void awaitDone() throws InterruptedException {
        Trampoline.runQueued();
        JobNode awaited = job.get();
        DeadlockCheck deadlocks = awaited == null
                ? null
                : new DeadlockCheck(
                        awaited, "The wait for this future", "Await it in suspending code, or add a callback");
        while (!isDone()) {
            try {
                super.get(deadlocks == null ? Long.MAX_VALUE : deadlocks.check(), TimeUnit.NANOSECONDS);
            } catch (ExecutionException | CancellationException | TimeoutException e) {
                // The loop's condition tells these apart.
            }
        }
    }
}
