package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The real time behind {@code delay} and {@code withTimeout}: one thread, which fires in the order of the deadlines. A
 * {@code ScheduledThreadPoolExecutor} would do, but it wakes its thread for each new earliest timer, and its timers are
 * larger than the rest of a parked coroutine's wait.
 */
final class Clock implements Runnable {
    private static final long ORIGIN = System.nanoTime();
    private static final TimerHeap TIMERS = new TimerHeap();
    private static final Thread THREAD = new Thread(null, new Clock(), "fermata-timer", 0, false);

    // Guarded by TIMERS. Times are nanoseconds since ORIGIN.
    private static long lastReading;
    private static boolean started;

    /**
     * When the thread will next look. It is left as it is when a timer is removed, so later ones need not wake the
     * thread.
     */
    private static long alarm = Long.MAX_VALUE;

    private Clock() {}

    /** Schedules on the clock of the dispatcher in {@code context}. */
    static Registration schedule(CoroutineContext context, Duration delay, Runnable action) {
        CoroutineDispatcher dispatcher = JobContext.dispatcherOf(context);
        return dispatcher == null ? schedule(delay, action) : dispatcher.schedule(delay, action);
    }

    static Registration schedule(Duration delay, Runnable action) {
        // The conversion saturates, so a huge duration is merely very long.
        long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(delay));
        TimerHeap.Timer timer;
        boolean isSooner;
        synchronized (TIMERS) {
            if (!started) {
                THREAD.setDaemon(true);
                THREAD.start();
                started = true;
            }
            timer = action instanceof Delay own && own.slot() == TimerHeap.Timer.UNUSED ? own : Wrapper.of(action);
            long now = now();
            long deadline = now + Math.min(nanos, Long.MAX_VALUE - now);
            TIMERS.add(timer, deadline);
            isSooner = deadline < alarm;
            alarm = Math.min(alarm, deadline);
        }
        if (isSooner) {
            LockSupport.unpark(THREAD);
        }
        return timer;
    }

    static void remove(TimerHeap.Timer timer) {
        synchronized (TIMERS) {
            TIMERS.remove(timer);
        }
    }

    static boolean isCurrentThread() {
        return Thread.currentThread() == THREAD;
    }

    /** No two readings are equal, so that equal delays end in the order in which they began. */
    private static long now() {
        lastReading = Math.max(lastReading + 1, System.nanoTime() - ORIGIN);
        return lastReading;
    }

    @Override
    public void run() {
        while (true) {
            fireOrWait();
        }
    }

    private static void fireOrWait() {
        Runnable due = null;
        long wait = 0;
        synchronized (TIMERS) {
            long now = now();
            if (TIMERS.earliest() <= now) {
                due = TIMERS.removeEarliest();
            } else {
                alarm = alarm <= now ? TIMERS.earliest() : alarm;
                wait = alarm - now;
            }
        }
        if (due != null) {
            Failures.guard(CoroutineContext.EMPTY, due);
        } else {
            Thread.interrupted(); // A flag left by an action would keep this thread from parking.
            LockSupport.parkNanos(wait);
        }
    }

    private static final class Wrapper implements TimerHeap.Timer {
        private final Runnable action;
        private int slot = UNUSED;

        private Wrapper(Runnable action) {
            this.action = requireNonNull(action, "action");
        }

        static TimerHeap.Timer of(Runnable action) {
            return new Wrapper(action);
        }

        @Override
        public void run() {
            action.run();
        }

        @Override
        public int slot() {
            return slot;
        }

        @Override
        public void moveTo(int newSlot) {
            slot = newSlot;
        }
    }
}
