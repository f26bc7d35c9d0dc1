package dev.fermata.threads;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that serves as the stack of one coroutine. It and a driver take turns: each hands the other a message, and
 * waits for the answer. The interrupt flag and the {@link Carrier} go with the turn.
 *
 * <pre>
 * turn    passed by  to      and then
 * driver  send       strand  the driver waits
 * strand  answer     driver  the strand waits, for as long as something could send to it
 * strand  finish     driver  the thread ends
 * </pre>
 */
public final class Strand {
    private static final String NAME = "fermata-as-written";

    /** A virtual thread is not time-sliced, so a few busy ones would stop all others. They only take the overflow. */
    private static final int MOST_PLATFORM_THREADS = 1_000;

    private static final AtomicInteger ALIVE = new AtomicInteger();

    private static final long FIRST_LOOK_MILLIS = 100;
    private static final long LONGEST_LOOK_MILLIS = 2_000;
    private static final ThreadLocal<@Nullable Strand> CURRENT = new ThreadLocal<>();

    private record Parcel(Object message, Runnable arrival, boolean isInterrupted) {
        Object open() {
            arrival.run();
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
            return message;
        }
    }

    private final Thread thread;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();

    private volatile Reference<?> sender = new WeakReference<>(null);

    // Guarded by the lock.
    private @Nullable Parcel parcel;
    private boolean hasTurn;
    private boolean isBlocking;
    private boolean isFinished;

    /** {@code life} gets the strand on its thread, with the first message ready to {@link #take}. */
    public Strand(Consumer<Strand> life) {
        Runnable task = () -> {
            CURRENT.set(this);
            ALIVE.incrementAndGet();
            try {
                life.accept(this);
            } finally {
                ALIVE.decrementAndGet();
            }
        };
        Thread virtual = ALIVE.get() < MOST_PLATFORM_THREADS ? null : Threads.virtual(NAME, task);
        thread = virtual != null ? virtual : Threads.create(NAME, task);
    }

    /** The strand whose own code this thread is running, or null. */
    public static @Nullable Strand current() {
        return CURRENT.get();
    }

    /** Runs {@code driver}, which drives other strands and so must not be taken for the code of this one. */
    public static <T extends @Nullable Object> T apart(Supplier<T> driver) {
        Strand own = CURRENT.get();
        CURRENT.set(null);
        try {
            return driver.get();
        } finally {
            CURRENT.set(own);
        }
    }

    /** Says that the current strand, if there is one, will block, so that a pool can replace the thread of its driver. */
    public static void willBlock() {
        Strand strand = CURRENT.get();
        if (strand != null) {
            strand.lock.lock();
            try {
                strand.isBlocking = true;
                strand.changed.signalAll();
            } finally {
                strand.lock.unlock();
            }
        }
    }

    /** Notes the object through which the next message will come. Once that is garbage, the strand is abandoned. */
    public void expect(Object through) {
        sender = new WeakReference<>(through);
    }

    /** For the driver: gives the strand its turn, and waits for its answer. */
    public Object send(Object message) {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
        Runnable arrival = Carrier.handOver();
        Parcel answer;
        boolean hasEnded;
        lock.lock();
        try {
            pass(message, arrival, true);
            awaitAnswer();
            answer = takeParcel();
            hasEnded = isFinished;
        } finally {
            lock.unlock();
        }
        if (hasEnded) {
            join();
        }
        return answer.open();
    }

    private void awaitAnswer() {
        boolean isOwnInterrupt = false;
        while (hasTurn) {
            try {
                // A wait without a limit has a ForkJoinPool add a thread, which would run other coroutines beside this
                // one.
                if (isBlocking) {
                    changed.await();
                } else {
                    boolean unused = changed.await(1, TimeUnit.DAYS);
                }
            } catch (InterruptedException e) {
                if (hasTurn) {
                    thread.interrupt();
                } else {
                    isOwnInterrupt = true;
                }
            }
        }
        if (isOwnInterrupt) {
            Thread.currentThread().interrupt();
        }
    }

    private void join() {
        boolean interrupted = Thread.interrupted();
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** For the strand: gives the turn back. Call {@link #take} next, unless it {@code isLast}. */
    public void answer(Object message, boolean isLast) {
        Runnable arrival = Carrier.handOver();
        lock.lock();
        try {
            isFinished = isLast;
            pass(message, arrival, false);
        } finally {
            lock.unlock();
        }
    }

    /** For the strand: waits for its turn, and gives the message; or null, if none can ever come. */
    public @Nullable Object take() {
        boolean interrupted = false;
        Parcel taken = null;
        lock.lock();
        try {
            for (long look = FIRST_LOOK_MILLIS;
                    !hasTurn && !sender.refersTo(null);
                    look = Math.min(2 * look, LONGEST_LOOK_MILLIS)) {
                try {
                    boolean unused = changed.await(look, TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            taken = hasTurn ? takeParcel() : null;
        } finally {
            lock.unlock();
        }
        if (taken == null) {
            // It will unwind without the turn, beside whatever its last driver is running now.
            Carrier.leave();
        }
        Object message = taken == null ? null : taken.open();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return message;
    }

    private void pass(Object message, Runnable arrival, boolean toStrand) {
        parcel = new Parcel(message, arrival, Thread.interrupted());
        hasTurn = toStrand;
        isBlocking = false;
        changed.signalAll();
    }

    private Parcel takeParcel() {
        Parcel taken = requireNonNull(parcel);
        parcel = null;
        return taken;
    }
}
