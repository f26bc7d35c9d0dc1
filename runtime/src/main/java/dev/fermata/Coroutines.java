package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import dev.fermata.carried.CarriedValues;
import dev.fermata.core.AsWritten;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.SafeContinuation;
import dev.fermata.internal.channels.Option;
import dev.fermata.internal.coroutines.AwaitAll;
import dev.fermata.internal.coroutines.BlockingWait;
import dev.fermata.internal.coroutines.FirstSuccess;
import dev.fermata.internal.coroutines.FutureBridge;
import dev.fermata.internal.coroutines.Joinable;
import dev.fermata.internal.coroutines.Retry;
import dev.fermata.internal.coroutines.ScopeJob;
import dev.fermata.internal.coroutines.Task;
import dev.fermata.internal.coroutines.Together;
import dev.fermata.internal.dispatch.DispatchedContinuation;
import dev.fermata.internal.dispatch.Turn;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.waits.CallbackSuspension;
import dev.fermata.internal.waits.Delay;
import dev.fermata.linkage.InPlace;
import dev.fermata.threads.Headroom;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The builders and primitives of daily use, for one static import. Each suspending method is followed by its twin,
 * which is what a state machine calls in its place.
 */
@SuppressWarnings("overloads") // ScopeFunction extends ScopeAction, which settles the choice.
public final class Coroutines {
    private Coroutines() {}

    /**
     * Runs {@code block} on this thread and waits for it. An interrupt cancels it; its clean-up is then waited for, the
     * flag is restored and the {@link java.util.concurrent.CancellationException} thrown.
     *
     * <pre>{@code
     * String page = runBlocking(ClientCoroutines.fetch(client, url));
     * }</pre>
     *
     * @param block the call, from an entry point
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return its result
     * @throws IllegalStateException if the block needs a dispatcher whose only thread is this one
     * @throws X if the code that it runs or waits for does
     */
    public static <T extends @Nullable Object, X extends Throwable> T runBlocking(Block<T, X> block) throws X {
        return runBlocking(CoroutineContext.EMPTY, block);
    }

    /**
     * Like {@link #runBlocking(Block)}, in {@code context}. If that has a dispatcher, this thread only waits.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param block the call, from an entry point
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return its result
     * @throws X if the code that it runs or waits for does
     */
    public static <T extends @Nullable Object, X extends Throwable> T runBlocking(
            CoroutineContext context, Block<T, X> block) throws X {
        return BlockingWait.<T>runBlocking(requireNonNull(context, "context"), block);
    }

    /**
     * Starts {@code block} on {@link Dispatchers#DEFAULT}. Cancelling or completing the future cancels it.
     *
     * <pre>{@code
     * CompletableFuture<String> page = future(ClientCoroutines.fetch(client, url));
     * }</pre>
     *
     * @param block the call, from an entry point
     * @param <T> the type of the result
     * @return a future of its result
     */
    public static <T extends @Nullable Object> CompletableFuture<T> future(Block<? extends T, ?> block) {
        return future(CoroutineContext.EMPTY, block);
    }

    /**
     * Like {@link #future(Block)}, in {@code context}. It is no child of a job in that context: for one, use {@code
     * scope.async}.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param block the call, from an entry point
     * @param <T> the type of the result
     * @return a future of its result
     */
    public static <T extends @Nullable Object> CompletableFuture<T> future(
            CoroutineContext context, Block<? extends T, ?> block) {
        return Task.<T, Throwable>root(context, Bodies.of(block)).asFuture();
    }

    /**
     * Starts {@code block} in the context of {@code completion}, which gets its outcome. It has no job of its own.
     *
     * <pre>{@code
     * startCoroutine(ClientCoroutines.fetch(client, url), Continuation.of(Dispatchers.DEFAULT, System.out::println));
     * }</pre>
     *
     * @param block the call, from an entry point
     * @param completion gets the value or the failure
     * @param <T> the type of the result
     */
    public static <T extends @Nullable Object> void startCoroutine(
            Block<? extends T, ?> block, Continuation<? super T> completion) {
        Headroom.require();
        InPlace.resume(Intrinsics.intercepted(Intrinsics.<T>createCoroutineUnintercepted(block, completion)));
    }

    /**
     * Does nothing. It lets the caller catch a checked exception that arrives from a future, a callback or a child.
     *
     * <pre>{@code
     * try {
     *     mayThrow(IOException.class);
     *     show(await(pending));
     * } catch (IOException e) {
     *     show("offline");
     * }
     * }</pre>
     *
     * @param type the class of the exception
     * @param <X> the checked exception that may be thrown
     * @throws X never; it only tells javac
     */
    public static <X extends Throwable> void mayThrow(Class<X> type) throws X {}

    /**
     * Hands {@code block} a continuation, and waits until that is resumed, once, from any thread. Cancellation does not
     * end the wait.
     *
     * <pre>{@code
     * String line = suspendCoroutine(waiter -> console.readLine(waiter::resume));
     * }</pre>
     *
     * <p>The block runs at once, on the dispatcher's thread. Whichever thread resumes it, the caller goes on on its own
     * dispatcher.
     *
     * @param block passes the continuation to whoever will resume it
     * @param <T> the type of the result
     * @return the value with which it was resumed
     */
    @Suspend
    public static <T extends @Nullable Object> T suspendCoroutine(Consumer<? super Continuation<T>> block) {
        return AsWritten.callTwin(c -> suspendCoroutine(block, c));
    }

    /** The twin of {@link #suspendCoroutine(Consumer)}. */
    public static <T extends @Nullable Object> @Nullable Object suspendCoroutine(
            Consumer<? super Continuation<T>> block, Continuation<? super T> completion) {
        Continuation<? super T> caller =
                CarriedValues.areInUse() ? CarryingFrame.carrying(completion, CarriedValues.NONE) : completion;
        SafeContinuation<T> safe = new SafeContinuation<>(DispatchedContinuation.forResult(caller));
        block.accept(safe);
        if (caller != completion) {
            CarryingFrame.retakeValues(caller);
        }
        return safe.getOrThrow();
    }

    /**
     * Like {@link #suspendCoroutine(Consumer)}, but cancellation ends the wait with a {@code CancellationException}. If
     * the caller is cancelled already, {@code block} is not run.
     *
     * <pre>{@code
     * String line = suspendCancellableCoroutine(waiter -> {
     *     Future<?> reading = console.readLine(waiter::resume);
     *     waiter.invokeOnCancellation(cause -> reading.cancel(true));
     * });
     * }</pre>
     *
     * <p>The block runs at once, on the dispatcher's thread. Whichever thread resumes it, the caller goes on on its own
     * dispatcher.
     *
     * @param block passes the continuation to whoever will resume it
     * @param <T> the type of the result
     * @return the value with which it was resumed
     */
    @Suspend
    public static <T extends @Nullable Object> T suspendCancellableCoroutine(
            Consumer<? super CancellableContinuation<T>> block) {
        return AsWritten.callTwin(c -> suspendCancellableCoroutine(block, c));
    }

    /** The twin of {@link #suspendCancellableCoroutine(Consumer)}. */
    public static <T extends @Nullable Object> @Nullable Object suspendCancellableCoroutine(
            Consumer<? super CancellableContinuation<T>> block, Continuation<? super T> completion) {
        return CallbackSuspension.<T>run(requireNonNull(block, "block"), completion);
    }

    /**
     * Waits for {@code millis}, or not at all if that is not positive. Cancellation ends the wait and frees the timer.
     *
     * <pre>{@code
     * show("Wait for it");
     * delay(500);
     * show("Now");
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param millis the time in milliseconds
     */
    @Suspend
    public static void delay(long millis) {
        AsWritten.<@Nullable Void>callTwin(c -> delay(millis, c));
    }

    /** The twin of {@link #delay(long)}. */
    public static @Nullable Object delay(long millis, Continuation<? super @Nullable Void> completion) {
        return Delay.of(Duration.ofMillis(millis), completion);
    }

    /**
     * Like {@link #delay(long)}, also in cancellation.
     *
     * @param duration the time
     */
    @Suspend
    public static void delay(Duration duration) {
        AsWritten.<@Nullable Void>callTwin(c -> delay(duration, c));
    }

    /** The twin of {@link #delay(Duration)}. */
    public static @Nullable Object delay(Duration duration, Continuation<? super @Nullable Void> completion) {
        return Delay.of(duration, completion);
    }

    /**
     * Waits for {@code stage}, and gives its value or throws its failure, unwrapped. Cancellation ends the wait and
     * cancels the stage, unless another coroutine, a thread or a callback still waits for it. If someone
     * else cancels the stage, this throws {@link CancelledElsewhereException}.
     *
     * <pre>{@code
     * HttpResponse<String> response = await(http.sendAsync(request, BodyHandlers.ofString()));
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param stage the future
     * @param <T> the type of the result
     * @return the value
     */
    @Suspend
    public static <T extends @Nullable Object> T await(CompletionStage<T> stage) {
        return AsWritten.callTwin(c -> await(stage, c));
    }

    /** The twin of {@link #await(CompletionStage)}. */
    public static <T extends @Nullable Object> @Nullable Object await(
            CompletionStage<T> stage, Continuation<? super T> completion) {
        return FutureBridge.await(stage, completion);
    }

    /**
     * Like {@link #await(CompletionStage)}, also in cancellation, and declares the checked exception to expect.
     *
     * @param stage the future
     * @param thrown the class of that exception
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T await(CompletionStage<T> stage, Class<X> thrown)
            throws X {
        return AsWritten.callTwin(c -> await(stage, thrown, c));
    }

    /** The twin of {@link #await(CompletionStage, Class)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object await(
            CompletionStage<T> stage, Class<X> thrown, Continuation<? super T> completion) throws X {
        return FutureBridge.await(stage, completion);
    }

    /**
     * Gives the results in order, or throws as soon as one fails. Cancellation ends the wait, and they run on.
     *
     * <pre>{@code
     * List<String> pages = coroutineScope(scope -> awaitAll(List.of(
     *         scope.async(() -> client.fetch(url)), scope.async(() -> client.fetch(mirror)))));
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param deferreds the children
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the results, in the order of the children
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> List<T> awaitAll(
            Collection<? extends Deferred<? extends T, ? extends X>> deferreds) throws X {
        return AsWritten.callTwin(c -> awaitAll(deferreds, c));
    }

    /** The twin of {@link #awaitAll(Collection)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object awaitAll(
            Collection<? extends Deferred<? extends T, ? extends X>> deferreds,
            Continuation<? super List<T>> completion)
            throws X {
        return AwaitAll.run(deferreds, completion);
    }

    /**
     * Waits until all of {@code jobs} have completed, in whatever way. Cancellation ends the wait, and they run on.
     *
     * <pre>{@code
     * joinAll(List.of(upload, download));
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param jobs the jobs
     */
    @Suspend
    public static void joinAll(Collection<? extends Job> jobs) {
        AsWritten.<@Nullable Void>callTwin(c -> joinAll(jobs, c));
    }

    /** The twin of {@link #joinAll(Collection)}. */
    public static @Nullable Object joinAll(
            Collection<? extends Job> jobs, Continuation<? super @Nullable Void> completion) {
        return Joinable.joinAll(jobs, completion);
    }

    /**
     * Runs {@code bodies} side by side, and returns only if each ran to its end. The first failure cancels the rest,
     * and is thrown once they have ended, with later ones suppressed; javac does not see a checked one. Cancellation
     * cancels them all.
     *
     * <pre>{@code
     * together(() -> client.fetch(url), () -> client.fetch(mirror));
     * }</pre>
     *
     * <p>The bodies run on the caller's dispatcher.
     *
     * @param bodies the code of each child
     */
    @Suspend
    public static void together(SuspendRunnable<?>... bodies) {
        AsWritten.<@Nullable Void>callTwin(c -> together(bodies, c));
    }

    /** The twin of {@link #together(SuspendRunnable...)}. */
    public static @Nullable Object together(
            SuspendRunnable<?>[] bodies, Continuation<? super @Nullable Void> completion) {
        return Together.run(Stream.of(bodies).map(Bodies::of).toList(), completion);
    }

    /**
     * Waits until the caller is cancelled, and then throws. It never returns, so its result may have any type.
     *
     * <pre>{@code
     * try {
     *     awaitCancellation();
     * } finally {
     *     show("Stopped");
     * }
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param <T> the type of the result
     * @return nothing, ever
     */
    @Suspend
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <T extends @Nullable Object> T awaitCancellation() {
        return AsWritten.callTwin(c -> awaitCancellation(c));
    }

    /** The twin of {@link #awaitCancellation()}. */
    public static <T extends @Nullable Object> @Nullable Object awaitCancellation(Continuation<? super T> completion) {
        return Delay.forever(completion);
    }

    /**
     * Runs {@code bodies} side by side, and gives the first value once the others have been cancelled and have ended.
     * If all fail, it throws the first failure, with the rest suppressed. An {@code Error} cancels them all, and is
     * thrown. Cancellation cancels them all, and is thrown unless one gives a value.
     *
     * <pre>{@code
     * String page = firstSuccess(() -> client.fetch(url), () -> client.fetch(mirror));
     * }</pre>
     *
     * <p>The bodies run on the caller's dispatcher.
     *
     * @param bodies the code of each child
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the first value
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    @SafeVarargs
    @SuppressWarnings("varargs") // The twin only reads the array.
    public static <T extends @Nullable Object, X extends Throwable> T firstSuccess(
            SuspendSupplier<? extends T, X>... bodies) throws X {
        return AsWritten.callTwin(c -> firstSuccess(bodies, c));
    }

    /** The twin of {@link #firstSuccess(SuspendSupplier...)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object firstSuccess(
            SuspendSupplier<? extends T, X>[] bodies, Continuation<? super T> completion) throws X {
        return new FirstSuccess<T>(List.of(bodies), late -> {}, completion).start();
    }

    /**
     * Like {@link #firstSuccess(SuspendSupplier...)}, also in cancellation, and hands {@code cleanUp} each value that
     * comes too late to be returned.
     *
     * @param bodies the code of each child
     * @param cleanUp takes a value that cannot be delivered; it may run on any thread
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the first value
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T firstSuccess(
            Collection<? extends SuspendSupplier<? extends T, ? extends X>> bodies, Consumer<? super T> cleanUp)
            throws X {
        return AsWritten.callTwin(c -> firstSuccess(bodies, cleanUp, c));
    }

    /** The twin of {@link #firstSuccess(Collection, Consumer)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object firstSuccess(
            Collection<? extends SuspendSupplier<? extends T, ? extends X>> bodies,
            Consumer<? super T> cleanUp,
            Continuation<? super T> completion)
            throws X {
        return new FirstSuccess<T>(bodies, cleanUp, completion).start();
    }

    /**
     * Runs {@code body} until it gives a value or {@code policy} gives up, and then throws its last failure. An {@code
     * Error} or an interrupt is never retried. Cancellation ends a pause, and no attempt follows it.
     *
     * <pre>{@code
     * String page = retry(RetryPolicy.attempts(3), () -> client.fetch(url));
     * }</pre>
     *
     * <p>The body runs on the caller's dispatcher.
     *
     * @param policy how often to try, and how long to pause
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the attempt that succeeded
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T retry(
            RetryPolicy policy, SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> retry(policy, body, c));
    }

    /** The twin of {@link #retry(RetryPolicy, SuspendSupplier)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object retry(
            RetryPolicy policy, SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return new Retry(requireNonNull(policy, "policy")::pauseAfter, Bodies.of(body), completion).start();
    }

    /**
     * Like {@link #retry(RetryPolicy, SuspendSupplier)}, also in cancellation, for a body without a result.
     *
     * @param policy how often to try, and how long to pause
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <X extends Throwable> void retry(RetryPolicy policy, SuspendRunnable<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> retry(policy, body, c));
    }

    /** The twin of {@link #retry(RetryPolicy, SuspendRunnable)}. */
    public static <X extends Throwable> @Nullable Object retry(
            RetryPolicy policy, SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        return new Retry(requireNonNull(policy, "policy")::pauseAfter, Bodies.of(body), completion).start();
    }

    /**
     * Lets the other coroutines of the dispatcher have a turn. It throws if the caller is cancelled before or
     * meanwhile.
     *
     * <pre>{@code
     * for (String row : rows) {
     *     show(row);
     *     yieldNow();
     * }
     * }</pre>
     */
    @Suspend
    public static void yieldNow() {
        AsWritten.<@Nullable Void>callTwin(c -> yieldNow(c));
    }

    /** The twin of {@link #yieldNow()}. */
    public static @Nullable Object yieldNow(Continuation<? super @Nullable Void> completion) {
        JobNode.ensureActive(completion);
        Headroom.require();
        Turn.requeue(completion);
        return Intrinsics.COROUTINE_SUSPENDED;
    }

    /**
     * Throws {@code CancellationException} if the caller is cancelled. It never waits.
     *
     * <pre>{@code
     * for (String row : rows) {
     *     ensureActive();
     *     show(row);
     * }
     * }</pre>
     */
    @Suspend
    public static void ensureActive() {
        AsWritten.<@Nullable Void>callTwin(c -> ensureActive(c));
    }

    /** The twin of {@link #ensureActive()}. */
    public static @Nullable Object ensureActive(Continuation<?> completion) {
        JobNode.ensureActive(completion);
        return null;
    }

    /**
     * The caller's context. It never waits, and cancellation has no effect on it.
     *
     * <pre>{@code
     * Job own = coroutineContext().get(Job.KEY);
     * }</pre>
     *
     * @return the context
     */
    @Suspend
    public static CoroutineContext coroutineContext() {
        return AsWritten.callTwin(c -> coroutineContext(c));
    }

    /** The twin of {@link #coroutineContext()}. */
    public static CoroutineContext coroutineContext(Continuation<?> completion) {
        return completion.context();
    }

    /**
     * Runs {@code body} and waits for the children that it starts. The first failure, the body's or a child's, cancels
     * the rest and is thrown, with later ones suppressed. Cancellation cancels them all, and is thrown once they have
     * ended; but if the body has given a value and no child was cut short, that value is returned.
     *
     * <pre>{@code
     * String both = coroutineScope(scope -> {
     *     var first = scope.async(() -> client.fetch(url));
     *     return client.fetch(mirror) + first.await();
     * });
     * }</pre>
     *
     * <p>The body and its children run on the caller's dispatcher, unless a child is given another.
     *
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T coroutineScope(ScopeFunction<T, X> body)
            throws X {
        return AsWritten.callTwin(c -> coroutineScope(body, c));
    }

    /** The twin of {@link #coroutineScope(ScopeFunction)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object coroutineScope(
            ScopeFunction<T, X> body, Continuation<? super T> completion) throws X {
        requireNonNull(body, "body");
        return ScopeJob.scope(false, scope -> Bodies.of(body, scope), completion);
    }

    /**
     * Like {@link #coroutineScope(ScopeFunction)}, also in cancellation, for a body without a result.
     *
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <X extends Throwable> void coroutineScope(ScopeAction<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> coroutineScope(body, c));
    }

    /** The twin of {@link #coroutineScope(ScopeAction)}. */
    public static <X extends Throwable> @Nullable Object coroutineScope(
            ScopeAction<X> body, Continuation<? super @Nullable Void> completion) throws X {
        requireNonNull(body, "body");
        return ScopeJob.scope(false, scope -> Bodies.of(body, scope), completion);
    }

    /**
     * Like {@link #coroutineScope(ScopeFunction)}, also in cancellation, but a child's failure leaves the rest running.
     * It goes to whoever awaits the child, or else to the {@link FailureHandler}.
     *
     * <pre>{@code
     * String page = supervisorScope(scope -> {
     *     scope.launch(() -> client.fetch(mirror)); // If this fails, the rest goes on.
     *     return client.fetch(url);
     * });
     * }</pre>
     *
     * <p>The body and its children run on the caller's dispatcher, unless a child is given another.
     *
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T supervisorScope(ScopeFunction<T, X> body)
            throws X {
        return AsWritten.callTwin(c -> supervisorScope(body, c));
    }

    /** The twin of {@link #supervisorScope(ScopeFunction)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object supervisorScope(
            ScopeFunction<T, X> body, Continuation<? super T> completion) throws X {
        requireNonNull(body, "body");
        return ScopeJob.scope(true, scope -> Bodies.of(body, scope), completion);
    }

    /**
     * Like {@link #supervisorScope(ScopeFunction)}, also in cancellation, for a body without a result.
     *
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <X extends Throwable> void supervisorScope(ScopeAction<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> supervisorScope(body, c));
    }

    /** The twin of {@link #supervisorScope(ScopeAction)}. */
    public static <X extends Throwable> @Nullable Object supervisorScope(
            ScopeAction<X> body, Continuation<? super @Nullable Void> completion) throws X {
        requireNonNull(body, "body");
        return ScopeJob.scope(true, scope -> Bodies.of(body, scope), completion);
    }

    /**
     * Runs {@code body} with further context elements, such as another dispatcher. Cancellation cancels the body, and
     * keeps it from starting; a value that it gives all the same is returned.
     *
     * <pre>{@code
     * String text = withContext(Dispatchers.BLOCKING, () -> Files.readString(path));
     * }</pre>
     *
     * <p>The body runs on the dispatcher in {@code context}, if that has one, and the caller then goes on on its own.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T withContext(
            CoroutineContext context, SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> withContext(context, body, c));
    }

    /** The twin of {@link #withContext(CoroutineContext, SuspendSupplier)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object withContext(
            CoroutineContext context, SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return ScopeJob.withContext(context, Bodies.of(body), completion);
    }

    /**
     * Like {@link #withContext(CoroutineContext, SuspendSupplier)}, also in cancellation, for a body without a result.
     *
     * @param context the context elements to use, such as a dispatcher
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <X extends Throwable> void withContext(CoroutineContext context, SuspendRunnable<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> withContext(context, body, c));
    }

    /** The twin of {@link #withContext(CoroutineContext, SuspendRunnable)}. */
    public static <X extends Throwable> @Nullable Object withContext(
            CoroutineContext context, SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion)
            throws X {
        return ScopeJob.withContext(context, Bodies.of(body), completion);
    }

    /**
     * Runs {@code body}, and cancels it when {@code limit} has passed; once it has ended, this throws {@link
     * TimedOutException}. A value that it gives all the same is returned. Cancellation of the caller cancels the body
     * and stays a cancellation.
     *
     * <pre>{@code
     * String page = withTimeout(Duration.ofSeconds(2), () -> client.fetch(url));
     * }</pre>
     *
     * <p>The body runs on the caller's dispatcher.
     *
     * @param limit the time limit
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body
     * @throws X if the code that it runs or waits for does
     * @throws TimedOutException if the limit passed first
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T withTimeout(
            Duration limit, SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> withTimeout(limit, body, c));
    }

    /** The twin of {@link #withTimeout(Duration, SuspendSupplier)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object withTimeout(
            Duration limit, SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return ScopeJob.withTimeout(limit, false, Bodies.of(body), completion);
    }

    /**
     * Like {@link #withTimeout(Duration, SuspendSupplier)}, also in cancellation, for a body without a result.
     *
     * @param limit the time limit
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     * @throws TimedOutException if the limit passed first
     */
    @Suspend
    public static <X extends Throwable> void withTimeout(Duration limit, SuspendRunnable<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> withTimeout(limit, body, c));
    }

    /** The twin of {@link #withTimeout(Duration, SuspendRunnable)}. */
    public static <X extends Throwable> @Nullable Object withTimeout(
            Duration limit, SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        return ScopeJob.withTimeout(limit, false, Bodies.of(body), completion);
    }

    /**
     * Runs {@code body} out of the reach of the caller's cancellation, for clean-up that must suspend.
     *
     * <pre>{@code
     * try {
     *     client.fetch(url);
     * } finally {
     *     nonCancellable(() -> client.logOut());
     * }
     * }</pre>
     *
     * <p>The body runs on the caller's dispatcher.
     *
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> T nonCancellable(SuspendSupplier<T, X> body)
            throws X {
        return AsWritten.callTwin(c -> nonCancellable(body, c));
    }

    /** The twin of {@link #nonCancellable(SuspendSupplier)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object nonCancellable(
            SuspendSupplier<T, X> body, Continuation<? super T> completion) throws X {
        return ScopeJob.nonCancellable(Bodies.of(body), completion);
    }

    /**
     * Like {@link #nonCancellable(SuspendSupplier)}, also in cancellation, for a body without a result.
     *
     * @param body the code to run
     * @param <X> the checked exception that may be thrown
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <X extends Throwable> void nonCancellable(SuspendRunnable<X> body) throws X {
        AsWritten.<@Nullable Void>callTwin(c -> nonCancellable(body, c));
    }

    /** The twin of {@link #nonCancellable(SuspendRunnable)}. */
    public static <X extends Throwable> @Nullable Object nonCancellable(
            SuspendRunnable<X> body, Continuation<? super @Nullable Void> completion) throws X {
        return ScopeJob.nonCancellable(Bodies.of(body), completion);
    }

    /**
     * Like {@link #withTimeout(Duration, SuspendSupplier)}, also in cancellation, but gives null when its own limit has
     * passed.
     *
     * <pre>{@code
     * String pageOrNull = withTimeoutOrNull(Duration.ofSeconds(2), () -> client.fetch(url));
     * }</pre>
     *
     * <p>The body runs on the caller's dispatcher.
     *
     * @param limit the time limit
     * @param body the code to run
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the value of the body, or null
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    public static <T extends @Nullable Object, X extends Throwable> @Nullable T withTimeoutOrNull(
            Duration limit, SuspendSupplier<T, X> body) throws X {
        return AsWritten.callTwin(c -> withTimeoutOrNull(limit, body, c));
    }

    /** The twin of {@link #withTimeoutOrNull(Duration, SuspendSupplier)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object withTimeoutOrNull(
            Duration limit, SuspendSupplier<T, X> body, Continuation<? super @Nullable T> completion) throws X {
        return ScopeJob.withTimeout(limit, true, Bodies.of(body), completion);
    }

    /**
     * Waits until one of the clauses is ready, the earliest listed if several are, and runs its handler. The others
     * take nothing. Cancellation ends the wait, with no clause chosen.
     *
     * <pre>{@code
     * String next = select(
     *         Clause.onReceive(lines, line -> line), Clause.onTimeout(Duration.ofSeconds(1), () -> "idle"));
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param clauses the things to wait for
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the result of the handler that ran
     * @throws X if the code that it runs or waits for does
     */
    @Suspend
    @SafeVarargs
    @SuppressWarnings("varargs") // The twin only reads the array.
    public static <T extends @Nullable Object, X extends Throwable> T select(
            Clause<? extends T, ? extends X>... clauses) throws X {
        return AsWritten.callTwin(c -> select(clauses, c));
    }

    /** The twin of {@link #select(Clause...)}. */
    public static <T extends @Nullable Object, X extends Throwable> @Nullable Object select(
            Clause<? extends T, ? extends X>[] clauses, Continuation<? super T> completion) throws X {
        return Option.select(Stream.of(clauses).map(clause -> clause.option).toList(), completion);
    }
}
