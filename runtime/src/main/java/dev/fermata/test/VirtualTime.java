package dev.fermata.test;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineDispatcher;
import dev.fermata.CoroutineScope;
import dev.fermata.Deferred;
import dev.fermata.FailureHandler;
import dev.fermata.Registration;
import dev.fermata.RootScope;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.linkage.Frames;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A dispatcher whose clock moves only when it is told to, or when {@link #run} has nothing else to do. Tasks run on the
 * thread that drives it, in the order of their time and then of their arrival, so every run is the same.
 */
public final class VirtualTime extends CoroutineDispatcher {
    private static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(5);

    private record Event(long time, long order, Runnable action) {}

    private final Duration patience;

    // Guarded by this.
    private final NavigableSet<Event> events =
            new TreeSet<>(Comparator.comparingLong(Event::time).thenComparingLong(Event::order));
    private long now;
    private long arrivals;

    /** A clock at zero, with a patience of five seconds. */
    public VirtualTime() {
        this(DEFAULT_PATIENCE);
    }

    /** A clock at zero. With nothing to run, {@link #run} waits {@code patience} in real time for another thread. */
    public VirtualTime(Duration patience) {
        this.patience = requireNonNull(patience, "patience");
    }

    /** How much virtual time has passed. */
    public synchronized Duration now() {
        return Duration.ofNanos(now);
    }

    /** Runs the tasks that are due, and those that they make due, without moving the clock. */
    public void runCurrent() {
        advanceBy(Duration.ZERO);
    }

    /** Moves the clock on, running each task at its time, those at the very end included. */
    public void advanceBy(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Time cannot go back: " + duration);
        }
        long end = after(duration);
        for (Runnable action = poll(end); action != null; action = poll(end)) {
            action.run();
        }
        synchronized (this) {
            now = Math.max(now, end);
        }
    }

    /**
     * Runs {@code block} to its end, skipping the waits. A failure that reaches no caller is thrown too.
     *
     * @throws AssertionError with a dump of the coroutines, if all are suspended and nothing wakes them, or if this
     *     thread is interrupted, as by a test's time limit
     */
    public <T extends @Nullable Object, X extends Throwable> T run(Block<T, X> block) throws X {
        Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
        FailureHandler collector = (context, failure) -> failures.add(failure);
        RootScope scope = CoroutineScope.open(plus(collector));
        Deferred<T, X> task = scope.async(block);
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
                failures.forEach(stuck::addSuppressed);
                task.cancel();
                runCurrent();
                throw stuck;
            }
            action.run();
        }
        Throwable first =
                outcome.join().isSuccess() ? failures.poll() : outcome.join().exceptionOrNull();
        if (first == null) {
            return outcome.join().getOrThrow();
        }
        failures.stream().filter(failure -> failure != first).forEach(first::addSuppressed);
        throw Frames.rethrow(first);
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        schedule(Duration.ZERO, task);
    }

    @Override
    public synchronized Registration schedule(Duration delay, Runnable action) {
        Event event = new Event(after(delay), arrivals++, action);
        events.add(event);
        notifyAll();
        return () -> {
            synchronized (this) {
                events.remove(event);
            }
        };
    }

    private synchronized long after(Duration delay) {
        return now + Math.min(Math.max(0, TimeUnit.NANOSECONDS.convert(delay)), Long.MAX_VALUE - now);
    }

    private synchronized @Nullable Runnable poll(long until) {
        if (events.isEmpty() || events.first().time() > until) {
            return null;
        }
        Event event = requireNonNull(events.pollFirst());
        now = Math.max(now, event.time());
        return event.action();
    }

    private synchronized @Nullable Runnable take() {
        long start = System.nanoTime();
        long limit = TimeUnit.NANOSECONDS.convert(patience);
        try {
            while (events.isEmpty() && System.nanoTime() - start < limit) {
                TimeUnit.NANOSECONDS.timedWait(this, limit - (System.nanoTime() - start));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Thread.currentThread().isInterrupted() ? null : poll(Long.MAX_VALUE);
    }

    @Override
    public String toString() {
        return "VirtualTime at " + now();
    }
}
