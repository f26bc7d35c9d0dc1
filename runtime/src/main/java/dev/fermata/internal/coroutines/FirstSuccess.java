package dev.fermata.internal.coroutines;

import static dev.fermata.internal.support.Failures.guarded;
import static java.util.Objects.requireNonNull;

import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.SuspendSupplier;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.support.FailureTree;
import dev.fermata.threads.Trampoline;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The frame of {@code firstSuccess}: a supervisor, which the first child that gives a value cancels. */
public final class FirstSuccess<T extends @Nullable Object> extends ContinuationImpl {
    private final List<Body> bodies;
    private final Consumer<? super T> cleanUp;
    private boolean isStarted;

    // Guarded by this.
    private @Nullable Result<T> winner;
    private @Nullable FailureTree failures;
    private @Nullable FailureTree errors;

    public FirstSuccess(
            Collection<? extends SuspendSupplier<? extends T, ?>> bodies,
            Consumer<? super T> cleanUp,
            Continuation<?> caller) {
        super(caller);
        this.bodies =
                requireNonNull(bodies, "bodies").stream().<Body>map(Bodies::of).toList();
        this.cleanUp = requireNonNull(cleanUp, "cleanUp");
        if (bodies.isEmpty()) {
            throw new IllegalArgumentException("firstSuccess needs at least one body");
        }
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
        try {
            if (!isStarted) {
                isStarted = true;
                result = ScopeJob.scope(true, scope -> unused -> startAll(scope), this);
            }
            if (getOrThrow(result) == Intrinsics.COROUTINE_SUSPENDED) {
                return result;
            }
            return verdict(null);
        } catch (CancellationException cancelled) {
            return verdict(cancelled);
        }
    }

    private @Nullable Object startAll(CoroutineScope scope) {
        try {
            for (Body body : bodies) {
                Task<T, ?> task = Task.child(scope, CoroutineContext.EMPTY, CoroutineStart.DEFAULT, body, true);
                task.observe();
                task.whenCompleted(() -> ended(task, (JobNode) scope.job()));
            }
        } catch (Error error) {
            note(error);
            ((JobNode) scope.job()).cancelUnchecked();
        }
        return null;
    }

    private void ended(Task<T, ?> task, JobNode race) {
        Throwable failure = task.failure();
        if (task.hasValue()) {
            if (wins(task.outcome())) {
                race.cancelUnchecked();
            } else {
                discard(task.outcome());
            }
        } else if (failure instanceof Error) {
            note(failure);
            race.cancelUnchecked();
        } else if (failure != null) {
            note(failure);
        } else if (!race.isCancelled()) {
            note(requireNonNull(task.outcomeFor(context()).exceptionOrNull()));
        }
    }

    private synchronized boolean wins(Result<T> outcome) {
        boolean isFirst = winner == null;
        winner = isFirst ? outcome : winner;
        return isFirst;
    }

    private synchronized void note(Throwable failure) {
        if (failure instanceof Error) {
            errors = with(errors, failure);
        } else {
            failures = with(failures, failure);
        }
    }

    private static FailureTree with(@Nullable FailureTree tree, Throwable failure) {
        if (tree == null) {
            return new FailureTree(failure);
        }
        tree.add(failure);
        return tree;
    }

    private void discard(Result<T> outcome) {
        Trampoline.callBack(guarded(context(), () -> cleanUp.accept(outcome.getOrThrow())));
    }

    /** Every child has ended, so no lock is needed. */
    private @Nullable Object verdict(@Nullable CancellationException cancelled) throws Throwable {
        if (errors != null) {
            if (winner != null) {
                discard(winner);
            }
            throw errors.first;
        }
        if (winner != null) {
            return winner.getOrThrow();
        }
        if (cancelled == null && failures != null) {
            throw failures.first;
        }
        // A scope ends without its cancellation if each child was cancelled on its own before.
        throw requireNonNull(cancelled != null ? cancelled : JobNode.cancellationOf(context()));
    }
}
