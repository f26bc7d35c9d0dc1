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
    /**
     * Opens a scope for the lifetime of a component, on {@link Dispatchers#DEFAULT}.
     *
     * <pre>{@code
     * try (RootScope scope = CoroutineScope.open()) {
     *     scope.launch(ClientCoroutines.fetch(client, url)).asFuture().join();
     * }
     * }</pre>
     *
     * @return the scope, which the caller must close or shut down
     */
    static RootScope open() {
        return open(CoroutineContext.EMPTY);
    }

    /**
     * Opens a scope for the lifetime of a component.
     *
     * @param context the context elements to use, such as a dispatcher
     * @return the scope, which the caller must close or shut down
     */
    static RootScope open(CoroutineContext context) {
        return new RootScope(requireNonNull(context, "context"));
    }

    /**
     * What children inherit.
     *
     * @return the context
     */
    CoroutineContext context();

    /**
     * The parent of this scope's children; cancelling it cancels them all.
     *
     * @return the job
     */
    default Job job() {
        return requireNonNull(context().get(Job.KEY));
    }

    /**
     * Starts a child.
     *
     * <pre>{@code
     * Job job = tasks.launch(() -> show(client.fetch(url)));
     * }</pre>
     *
     * <p>It runs on the scope's dispatcher, and this returns at once. Cancelling the scope cancels it. If it fails, so
     * does a {@code coroutineScope}; any other scope tells its {@link FailureHandler}.
     *
     * @param body the code to run
     * @return the child, to cancel or wait for
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default Job launch(SuspendRunnable<?> body) {
        return launch(CoroutineContext.EMPTY, body);
    }

    /**
     * Starts a child that drops the result of {@code block}.
     *
     * <p>Otherwise it is like {@link #launch(SuspendRunnable)}.
     *
     * @param block the call, from an entry point
     * @return the child, to cancel or wait for
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default Job launch(Block<?, ?> block) {
        return launch(CoroutineContext.EMPTY, block);
    }

    /**
     * Starts a child with further context elements.
     *
     * <p>Otherwise it is like {@link #launch(SuspendRunnable)}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param body the code to run
     * @return the child, to cancel or wait for
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default Job launch(CoroutineContext context, SuspendRunnable<?> body) {
        return launch(context, CoroutineStart.DEFAULT, body);
    }

    /**
     * Starts a child with further context elements.
     *
     * <p>Otherwise it is like {@link #launch(SuspendRunnable)}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param block the call, from an entry point
     * @return the child, to cancel or wait for
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default Job launch(CoroutineContext context, Block<?, ?> block) {
        return launch(context, CoroutineStart.DEFAULT, block);
    }

    /**
     * Creates a child that begins as {@code start} says.
     *
     * <p>Otherwise it is like {@link #launch(SuspendRunnable)}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param start when it begins
     * @param body the code to run
     * @return the child, to cancel or wait for
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default Job launch(CoroutineContext context, CoroutineStart start, SuspendRunnable<?> body) {
        return Task.child(this, context, start, Bodies.of(body), false);
    }

    /**
     * Creates a child that begins as {@code start} says.
     *
     * <p>Otherwise it is like {@link #launch(SuspendRunnable)}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param start when it begins
     * @param block the call, from an entry point
     * @return the child, to cancel or wait for
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default Job launch(CoroutineContext context, CoroutineStart start, Block<?, ?> block) {
        return Task.child(this, context, start, Bodies.of(block), false);
    }

    /**
     * Starts a child that gives a result.
     *
     * <pre>{@code
     * Deferred<String, IOException> page = tasks.async(() -> client.fetch(url));
     * show(page.await());
     * }</pre>
     *
     * <p>It runs on the scope's dispatcher, and this returns at once. Cancelling the scope cancels it. If it fails,
     * {@code await} throws that, and a {@code coroutineScope} fails too.
     *
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the child, whose {@code await} gives the result
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default <T extends @Nullable Object, X extends Throwable> Deferred<T, X> async(
            SuspendSupplier<? extends T, X> body) {
        return async(CoroutineContext.EMPTY, body);
    }

    /**
     * Starts a child that gives a result, with further context elements.
     *
     * <p>Otherwise it is like {@link #async(SuspendSupplier)}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the child, whose {@code await} gives the result
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default <T extends @Nullable Object, X extends Throwable> Deferred<T, X> async(
            CoroutineContext context, SuspendSupplier<? extends T, X> body) {
        return async(context, CoroutineStart.DEFAULT, body);
    }

    /**
     * Creates a child that gives a result, and begins as {@code start} says.
     *
     * <p>Otherwise it is like {@link #async(SuspendSupplier)}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param start when it begins
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the child, whose {@code await} gives the result
     * @throws IllegalStateException if the scope has ended or been closed
     */
    default <T extends @Nullable Object, X extends Throwable> Deferred<T, X> async(
            CoroutineContext context, CoroutineStart start, SuspendSupplier<? extends T, X> body) {
        return Task.child(this, context, start, Bodies.of(body), true);
    }
}
