package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A coroutine that runs beside whoever started it: the result of {@code launch}, {@code async} or {@code future}. */
final class Task<T extends @Nullable Object, X extends Throwable> extends Coroutine implements Deferred<T, X> {
    private final boolean hasResult;

    /** The body of a lazy task. Whoever takes it, under this lock, starts the task or ends it. */
    private volatile @Nullable Body unstarted;

    /** Whether someone has taken the outcome. */
    private volatile boolean observed;

    private Task(@Nullable JobNode parent, CoroutineContext context, boolean hasResult) {
        super(parent, withInterceptor(context));
        this.hasResult = hasResult;
    }

    static CoroutineContext withInterceptor(CoroutineContext context) {
        return JobContext.dispatcherOf(context) == null && context.get(ContinuationInterceptor.KEY) == null
                ? context.plus(Dispatchers.DEFAULT)
                : context;
    }

    static <T extends @Nullable Object, X extends Throwable> Task<T, X> child(
            CoroutineScope scope, CoroutineContext context, CoroutineStart start, Body body, boolean hasResult) {
        Task<T, X> task = new Task<>(
                JobNode.of(scope.context()),
                context == CoroutineContext.EMPTY
                        ? scope.context()
                        : scope.context().plus(requireNonNull(context, "context")),
                hasResult);
        boolean isLazy = requireNonNull(start, "start") == CoroutineStart.LAZY;
        if (isLazy) {
            task.unstarted = body;
        }
        task.attach(isLazy);
        if (start == CoroutineStart.UNDISPATCHED) {
            task.runHere(body);
        } else if (!isLazy) {
            task.dispatch(body);
        }
        return task;
    }

    /** A task without a parent, whose outcome the caller will take. */
    static <T extends @Nullable Object, X extends Throwable> Task<T, X> root(CoroutineContext context, Body body) {
        Task<T, X> task = new Task<>(null, requireNonNull(context, "context"), true);
        task.dispatch(body);
        return task;
    }

    @Override
    public boolean start() {
        Body body = takeBody();
        if (body == null) {
            return false;
        }
        if (!startCounting()) {
            cancel();
            finishBody();
            return false;
        }
        dispatch(body);
        return true;
    }

    private @Nullable Body takeBody() {
        if (unstarted == null) {
            return null;
        }
        synchronized (this) {
            Body body = unstarted;
            unstarted = null;
            return body;
        }
    }

    boolean isNew() {
        return unstarted != null;
    }

    @Override
    public boolean isActive() {
        return !isNew() && super.isActive();
    }

    @Override
    boolean failsParent() {
        return true;
    }

    @Override
    void onCancelled() {
        if (takeBody() != null) {
            finishBody();
        }
    }

    /** A supervised failure is reported now, or if it can be awaited, when the scope ends and no one has. */
    @Override
    void onCompleted() {
        Throwable failure = failure();
        JobNode parent = parent();
        if (failure == null || parent == null || sharesFailure()) {
            return;
        }
        if (!hasResult) {
            Failures.report(context(), failure);
            return;
        }
        requireNonNull(failures()).reminder = parent.remindAtEnd(() -> {
            if (!observed) {
                Failures.report(context(), failure);
            }
        });
        if (observed) {
            observe();
        }
    }

    private void observe() {
        observed = true;
        JobFailure failures = failures();
        Registration pending = failures == null ? null : failures.reminder;
        if (pending != null) {
            pending.dispose();
        }
    }

    /** The outcome of a completed task, as a coroutine with {@code awaiter} gets it. */
    Result<T> outcomeFor(CoroutineContext awaiter) {
        Throwable cause = cause();
        if (cause instanceof CancellationException cancellation) {
            return Result.failure(whenCancelled(cancellation, awaiter));
        }
        return cause == null ? Result.success(result()) : Result.failure(cause);
    }

    /** Hands the outcome of a completed task to {@code waiter}, unless that has had another. */
    void offerTo(Waiter waiter) {
        if (waiter.claim(outcomeFor(waiter.suspension.context()), failure() == null ? null : Outcome.NEVER_DROP)) {
            observe();
            waiter.suspension.wake();
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The body gave a T.
    T result() {
        return (T) value();
    }

    @Override
    public @Nullable Object await(Continuation<? super T> completion) {
        start();
        Suspension suspension = new TaskSuspension(completion, List.of(this));
        return suspension.suspend(invokeOnCompletion(cause -> offerTo(Waiter.alone(suspension))));
    }

    @Override
    public CompletableFuture<T> asFuture() {
        observe();
        return FutureBridge.toFuture(this, this::result);
    }

    boolean hasResult() {
        return hasResult;
    }

    @Override
    String kind() {
        return hasResult ? "async" : "launch";
    }
}
