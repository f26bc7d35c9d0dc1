package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.coroutines.ScopeJob;
import dev.fermata.internal.coroutines.Task;
import dev.fermata.internal.frames.Bodies;
import org.jspecify.annotations.Nullable;

/**
 * Starts coroutines as children of one job. A child has the scope's context, plus any given to the builder, and runs on
 * {@link Dispatchers#DEFAULT} if neither has a dispatcher.
 *
 * <p>Each builder throws {@link IllegalStateException} if the scope has ended or been closed. In a scope that is
 * cancelled but has not yet ended, the child is cancelled from the start.
 */
public sealed interface CoroutineScope permits RootScope, ScopeJob {
    /** Opens a scope for the lifetime of a component, on {@link Dispatchers#DEFAULT}. */
    static RootScope open() {
        return open(CoroutineContext.EMPTY);
    }

    /** Opens a scope for the lifetime of a component. */
    static RootScope open(CoroutineContext context) {
        return new RootScope(requireNonNull(context, "context"));
    }

    /** What children inherit. */
    CoroutineContext context();

    /** The parent of this scope's children; cancelling it cancels them all. */
    default Job job() {
        return requireNonNull(context().get(Job.KEY));
    }

    /** Starts a child. */
    default Job launch(SuspendRunnable<?> body) {
        return launch(CoroutineContext.EMPTY, body);
    }

    /** Starts a child that drops the result of {@code block}. */
    default Job launch(Block<?, ?> block) {
        return launch(CoroutineContext.EMPTY, block);
    }

    /** Starts a child with further context elements. */
    default Job launch(CoroutineContext context, SuspendRunnable<?> body) {
        return launch(context, CoroutineStart.DEFAULT, body);
    }

    /** Starts a child with further context elements. */
    default Job launch(CoroutineContext context, Block<?, ?> block) {
        return launch(context, CoroutineStart.DEFAULT, block);
    }

    /** Creates a child that begins as {@code start} says. */
    default Job launch(CoroutineContext context, CoroutineStart start, SuspendRunnable<?> body) {
        return Task.child(this, context, start, Bodies.of(body), false);
    }

    /** Creates a child that begins as {@code start} says. */
    default Job launch(CoroutineContext context, CoroutineStart start, Block<?, ?> block) {
        return Task.child(this, context, start, Bodies.of(block), false);
    }

    /** Starts a child that gives a result. */
    default <T extends @Nullable Object, X extends Throwable> Deferred<T, X> async(
            SuspendSupplier<? extends T, X> body) {
        return async(CoroutineContext.EMPTY, body);
    }

    /** Starts a child that gives a result, with further context elements. */
    default <T extends @Nullable Object, X extends Throwable> Deferred<T, X> async(
            CoroutineContext context, SuspendSupplier<? extends T, X> body) {
        return async(context, CoroutineStart.DEFAULT, body);
    }

    /** Creates a child that gives a result, and begins as {@code start} says. */
    default <T extends @Nullable Object, X extends Throwable> Deferred<T, X> async(
            CoroutineContext context, CoroutineStart start, SuspendSupplier<? extends T, X> body) {
        return Task.child(this, context, start, Bodies.of(body), true);
    }
}
