package dev.fermata.test;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineScope;
import dev.fermata.CoroutineStart;
import dev.fermata.Deferred;
import dev.fermata.FailureHandler;
import dev.fermata.Registration;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.internal.coroutines.ScopeJob;
import dev.fermata.internal.coroutines.Task;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.JobTree;
import dev.fermata.internal.jobs.Unawaited;
import dev.fermata.internal.jobs.WorkElsewhere;
import dev.fermata.internal.support.FailureTree;
import dev.fermata.internal.timers.Clock;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.ThreadBinding;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A dispatcher whose clock moves only when it is told to, or when {@link #run} has nothing else to do. Tasks run on the
 * thread that drives it, in the order of their time and then of their arrival, so every run is the same.
 *
 * <p>While work that they have started on another dispatcher is running, the clock stands still, for at most its
 * patience. So it does in {@link #run} before a time limit, while a callback or a future is waited for: for at most the
 * limit itself, and the patience. A delay of 292 years or more never ends.
 */
public final class VirtualTime extends CoroutineDispatcher {
    private static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(5);

    /** A longer step counts as this one, so that the clock cannot overflow. */
    private static final Duration LONGEST_STEP = Duration.ofMillis(Long.MAX_VALUE);

    private static final long POLL_MILLIS = 1;

    private record Event(Duration time, long order, Runnable action) {}

    private final Duration patience;
    private final WorkElsewhere elsewhere;

    /** Those that reached no caller, in any scope on this clock that has no handler of its own. */
    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

    /** How many calls of {@link #run} will throw them. */
    private final AtomicInteger running = new AtomicInteger();

    /** Those of scopes that may still be open when a test ends. */
    private final Set<Unawaited> unawaited = ConcurrentHashMap.newKeySet();

    private final FailureHandler collector = new Unawaited.Watcher() {
        @Override
        public void handle(CoroutineContext context, Throwable failure) {
            failures.add(failure);
        }

        @Override
        public void watch(Unawaited ofScope) {
            unawaited.add(ofScope);
        }
    };

    // Guarded by this.
    private final RealTimeAllowance allowance;
    private final NavigableSet<Event> events =
            new TreeSet<>(Comparator.comparing(Event::time).thenComparingLong(Event::order));
    private Duration now = Duration.ZERO;
    private long arrivals;

    /** A clock at zero, with a patience of five seconds. */
    public VirtualTime() {
        this(DEFAULT_PATIENCE);
    }

    /**
     * A clock at zero. It waits {@code patience} in real time for another thread, before it moves on or gives up.
     *
     * @param patience how long to wait for another thread
     */
    public VirtualTime(Duration patience) {
        this.patience = requireNonNull(patience, "patience");
        this.elsewhere = WorkElsewhere.from(this, patience, collector, this::driveUntilClosed);
        this.allowance = new RealTimeAllowance(patience);
    }

    /**
     * How much virtual time has passed.
     *
     * @return the time since the clock was made
     */
    public synchronized Duration now() {
        return now;
    }

    /** Runs the tasks that are due, and those that they make due, without moving the clock. */
    public void runCurrent() {
        advanceBy(Duration.ZERO);
    }

    /**
     * Moves the clock on, running each task at its time, those at the very end included. Outside {@link #run}, it then
     * throws any failure that has reached no caller.
     *
     * @param duration the time
     * @throws IllegalArgumentException if {@code duration} is negative
     */
    public void advanceBy(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Time cannot go back: " + duration);
        }
        runUntil(now().plus(duration.compareTo(LONGEST_STEP) > 0 ? LONGEST_STEP : duration));
        if (running.get() == 0) {
            throwFailures(null);
        }
    }

    private void runUntil(Duration end) {
        for (Runnable action = next(end); action != null; action = next(end)) {
            elsewhere.watch(action);
        }
    }

    /**
     * Runs {@code block} to its end, skipping the waits. A failure that reaches no caller is thrown too.
     *
     * <pre>{@code
     * String page = new VirtualTime().run(ClientCoroutines.fetch(client, url));
     * }</pre>
     *
     * @param block the call, from an entry point
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return its result
     * @throws AssertionError with a dump of the coroutines, if all are suspended and nothing wakes them, or if this
     *     thread is interrupted, as by a test's time limit
     * @throws X if the code that it runs or waits for does
     */
    public <T extends @Nullable Object, X extends Throwable> T run(Block<T, X> block) throws X {
        running.incrementAndGet();
        try {
            return drive(block);
        } finally {
            running.decrementAndGet();
        }
    }

    private <T extends @Nullable Object, X extends Throwable> T drive(Block<T, X> block) {
        CoroutineContext bound = ThreadBinding.ofThisThread(new Driver());
        Body body = bound == CoroutineContext.EMPTY ? Bodies.of(block) : ScopeJob.within(bound, Bodies.of(block));
        Deferred<T, X> task =
                Task.child(CoroutineScope.open(this), CoroutineContext.EMPTY, CoroutineStart.DEFAULT, body, true);
        CompletableFuture<Result<T>> outcome = task.asFuture()
                .handle((value, failure) -> failure == null ? Result.success(value) : Result.failure(failure));
        CompletableFuture<?> unused = outcome.thenRun(() -> dispatch(this, () -> {}));
        while (!outcome.isDone()) {
            Runnable action = take();
            if (action == null) {
                String reason = Thread.currentThread().isInterrupted()
                        ? "The run was interrupted"
                        : "Every coroutine is suspended, and nothing woke one within " + patience;
                AssertionError stuck = new AssertionError(reason + ":\n" + task.dump());
                // A failure that has cancelled the others is often why they are stuck.
                JobTree.all((JobNode) task).stream()
                        .map(JobNode::failure)
                        .filter(Objects::nonNull)
                        .forEach(failures::add);
                task.cancel();
                runUntil(now());
                throwFailures(stuck);
            }
            elsewhere.watch(requireNonNull(action));
        }
        throwFailures(outcome.join().exceptionOrNull());
        return outcome.join().getOrThrow();
    }

    /** The thread of a {@link #run}, as frameworks see it. */
    private final class Driver implements ThreadBinding.WaitingThread {
        @Override
        public ContinuationInterceptor dispatcher() {
            return VirtualTime.this;
        }

        @Override
        public ThreadBinding.WaitingThread withOwnClock() {
            return new VirtualTime(patience).new Driver();
        }

        @Override
        public void runUntil(BooleanSupplier isDone) {
            while (!isDone.getAsBoolean()) {
                Runnable action = take();
                if (action == null) {
                    throw new AssertionError(
                            "This thread waits for a coroutine on the clock, and nothing woke one within " + patience);
                }
                elsewhere.watch(action);
            }
        }
    }

    /** Throws {@code own} or else the first failure that reached no caller, if there is either, with the others attached. */
    void throwFailures(@Nullable Throwable own) {
        Throwable first = own != null ? own : failures.poll();
        if (first != null) {
            FailureTree all = new FailureTree(first);
            for (Throwable later = failures.poll(); later != null; later = failures.poll()) {
                all.add(later);
            }
            throw Frames.rethrow(first);
        }
    }

    /** A scope's {@code close} would wait for ever if its thread is the only one that could drive the clock. */
    private void driveUntilClosed(JobNode scope) {
        if (running.get() == 0 || elsewhere.isWatching()) {
            scope.whenCompleted(() -> dispatch(this, () -> {}));
            new Driver().runUntil(scope::isCompleted);
        }
    }

    /** Runs what a test has left due, and throws each failure that no one has seen. */
    void endTest() {
        runUntil(now());
        unawaited.forEach(Unawaited::reportAll);
        unawaited.clear();
        throwFailures(null);
    }

    /** What collects the failures of this clock. */
    FailureHandler collector() {
        return collector;
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        schedule(Duration.ZERO, task);
    }

    @Override
    public synchronized Registration schedule(Duration delay, Runnable action) {
        if (Clock.isForever(delay)) {
            return Clock.NEVER;
        }
        Event event = new Event(delay.isNegative() ? now : now.plus(delay), arrivals++, action);
        events.add(event);
        notifyAll();
        return () -> {
            synchronized (this) {
                events.remove(event);
            }
        };
    }

    /** Moves the clock to the next action up to {@code end}, and gives that; or moves it to {@code end}, and gives null. */
    private synchronized @Nullable Runnable next(Duration end) {
        if (end.compareTo(now) > 0) {
            awaitOtherThreads(false);
        }
        if (events.isEmpty() || events.first().time().compareTo(end) > 0) {
            now = now.compareTo(end) > 0 ? now : end;
            return null;
        }
        return takeFirst();
    }

    /** Gives the next action, or null if none comes within the patience or this thread is interrupted. */
    private synchronized @Nullable Runnable take() {
        long limit = TimeUnit.NANOSECONDS.convert(patience);
        do {
            long start = System.nanoTime();
            while (events.isEmpty()
                    && System.nanoTime() - start < limit
                    && pause(limit - (System.nanoTime() - start))) {
                // An event wakes this thread.
            }
            if (events.isEmpty()) {
                return null;
            }
            awaitOtherThreads(true);
        } while (events.isEmpty());
        return Thread.currentThread().isInterrupted() ? null : takeFirst();
    }

    private Runnable takeFirst() {
        Event event = requireNonNull(events.pollFirst());
        now = event.time();
        return event.action();
    }

    /** Returns when an action is due now, or when nothing elsewhere is left to wait for. */
    private void awaitOtherThreads(boolean holdsLimits) {
        long waited = 0;
        while ((events.isEmpty() || !events.first().time().equals(now))
                && (elsewhere.areBusy(waited)
                        || (holdsLimits
                                && !events.isEmpty()
                                && allowance.holdsBack(events.first().action(), waited)))) {
            long start = System.nanoTime();
            if (!pause(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS))) {
                return;
            }
            waited = System.nanoTime() - start;
        }
    }

    /** False if this thread is interrupted. */
    private synchronized boolean pause(long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public String toString() {
        return "VirtualTime at " + now();
    }
}
