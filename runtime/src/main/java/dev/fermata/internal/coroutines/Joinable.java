package dev.fermata.internal.coroutines;

import static java.util.Objects.requireNonNull;

import dev.fermata.Job;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.threads.Headroom;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The ways to wait for a job. */
public abstract class Joinable extends JobNode {
    Joinable(@Nullable JobNode parent, CoroutineContext inherited) {
        super(parent, inherited);
    }

    /** The job that cannot complete before this one. */
    @Nullable
    JobNode enclosing() {
        return parent();
    }

    /** Refuses a wait for this job from within it. */
    final void requireOutside(CoroutineContext waiter) {
        for (JobNode job = JobNode.of(waiter); job != null && job != parent(); job = ((Joinable) job).enclosing()) {
            if (job == this) {
                throw new IllegalStateException(
                        "A coroutine cannot wait for its own job or an ancestor, which ends only after it: " + this);
            }
        }
    }

    @Override
    public final @Nullable Object join(Continuation<? super @Nullable Void> completion) {
        start();
        ensureActive(completion);
        if (isCompleted()) {
            return null;
        }
        Headroom.require();
        Suspension waiter = new Suspension(completion);
        requireOutside(waiter.context());
        return waiter.suspend(whenCompleted(() -> waiter.complete(null)));
    }

    /** The twin of {@code joinAll}. */
    public static @Nullable Object joinAll(Collection<? extends Job> jobs, Continuation<?> caller) {
        List<Job> all = List.copyOf(requireNonNull(jobs, "jobs"));
        all.forEach(Job::start);
        ensureActive(caller);
        Iterator<Job> left = all.iterator();
        return new ContinuationImpl(caller) {
            @Override
            protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
                getOrThrow(result);
                while (left.hasNext()) {
                    if (left.next().join(this) == Intrinsics.COROUTINE_SUSPENDED) {
                        return Intrinsics.COROUTINE_SUSPENDED;
                    }
                }
                return null;
            }
        }.start();
    }

    @Override
    public CompletableFuture<?> asFuture() {
        return JobFuture.<@Nullable Void>of(
                this,
                () -> {
                    Throwable cause = cause();
                    return cause == null ? Result.<@Nullable Void>success(null) : Result.<@Nullable Void>failure(cause);
                },
                false);
    }
}
