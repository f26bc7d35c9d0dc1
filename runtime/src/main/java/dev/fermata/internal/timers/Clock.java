package dev.fermata.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Registration;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.support.TimerSafe;
import dev.fermata.threads.Lane;
import dev.fermata.threads.Threads;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The real time behind {@code delay} and {@code withTimeout}: one thread, which fires in the order of the deadlines. A
 * {@code ScheduledThreadPoolExecutor} would do, but it wakes its thread for each new earliest timer, and its timers are
 * larger than the rest of a parked coroutine's wait.
 */
public final class Clock implements Runnable {
    /** What scheduling for ever gives. */
    public static final Registration NEVER = new TimerSafe() {
        @Override
        public void dispose() {}
    };

    private static final long ORIGIN = System.nanoTime();
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(Threads.IDLE_SECONDS);
    private static final TimerHeap TIMERS = new TimerHeap();

    // Guarded by TIMERS. Times are nanoseconds since ORIGIN.
    private static @Nullable Thread thread;
    private static long lastReading;
    private static long lastUse;

    /** When the thread will next look. It is left as it is when a timer is removed, so later ones need not wake it. */
    private static long alarm;

    private Clock() {}

    /** Whether {@code delay} is too long to count in nanoseconds, which is about 292 years. */
    public static boolean isForever(Duration delay) {
        return TimeUnit.NANOSECONDS.convert(delay) == Long.MAX_VALUE;
    }

    /** Schedules on the clock of {@code dispatcher}, or without one in real time. */
    public static Registration schedule(@Nullable CoroutineDispatcher dispatcher, Duration delay, Timer timer) {
        if (isForever(delay)) {
            return NEVER;
        }
        return dispatcher == null ? add(delay, timer) : dispatcher.schedule(delay, timer);
    }

    /** Schedules in real time. An action that is not the runtime's own runs in the lane of {@code owner}. */
    public static Registration scheduleFor(Object owner, Duration delay, Runnable action) {
        requireNonNull(action, "action");
        if (isForever(delay)) {
            return NEVER;
        }
        if (action instanceof Timer own && own.slot() == Timer.UNUSED) {
            return add(delay, own);
        }
        return add(delay, new Timer.Plain() {
            @Override
            public void run() {
                Lane.submit(owner, action);
            }
        });
    }

    private static Registration add(Duration delay, Timer timer) {
        long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(delay));
        Thread sleeper = null;
        synchronized (TIMERS) {
            if (thread == null) {
                Thread fresh = Threads.create("fermata-timer", new Clock());
                fresh.start();
                thread = fresh;
            }
            long now = now();
            long deadline = now + Math.min(nanos, Long.MAX_VALUE - now);
            TIMERS.add(timer, deadline);
            lastUse = now;
            if (deadline < alarm) {
                alarm = deadline;
                sleeper = thread;
            }
        }
        if (sleeper != null) {
            LockSupport.unpark(sleeper);
        }
        return timer;
    }

    static void remove(Timer timer) {
        synchronized (TIMERS) {
            TIMERS.remove(timer);
        }
    }

    /** No two readings are equal, so that equal delays end in the order in which they began. */
    private static long now() {
        lastReading = Math.max(lastReading + 1, System.nanoTime() - ORIGIN);
        return lastReading;
    }

    @Override
    public void run() {
        Threads.becomeTimer();
        for (boolean isNeeded = true; isNeeded; ) {
            try {
                isNeeded = fireOrWait();
            } catch (OutOfMemoryError e) {
                Threads.awaitMemory();
            }
        }
    }

    /** False if the thread has been idle for long, and is to end. */
    private static boolean fireOrWait() {
        Runnable due = null;
        long wait = 0;
        synchronized (TIMERS) {
            long now = now();
            if (TIMERS.earliest() <= now) {
                due = TIMERS.removeEarliest();
            } else if (TIMERS.isEmpty() && now - lastUse >= IDLE_NANOS) {
                thread = null;
                return false;
            } else {
                alarm = Math.min(TIMERS.earliest(), alarm <= now ? now + IDLE_NANOS : alarm);
                wait = alarm - now;
            }
        }
        if (due != null) {
            Failures.guard(CoroutineContext.EMPTY, due);
        } else {
            Thread.interrupted(); // A flag would keep this thread from parking.
            LockSupport.parkNanos(wait);
        }
        return true;
    }
}
