package dev.fermata.written;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.AsWritten;
import dev.fermata.core.Result;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.ThreadState;
import dev.fermata.threads.Threads;
import dev.fermata.written.AsWrittenMode.Code;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A thread that serves as the stack of one coroutine. It and a driver take turns: each hands the other a message, and
 * waits for the answer. The interrupt flag, the {@link Carrier} and the {@link ThreadState} go with the turn.
 *
 * <pre>
 * turn    passed by  to      and then
 * driver  send       strand  the driver waits
 * strand  answer     driver  the strand waits, for as long as something could send to it
 * strand  its last   driver  the thread ends
 * </pre>
 */
final class Strand implements Carrier.OwnStack {
    /** What the code asks of its frame; {@code callers} are its own methods, innermost first. */
    record Request(AsWritten.TwinCall<@Nullable Object> twin, List<StackTraceElement> callers) {}

    /** Unwinds a strand that nothing can resume. */
    static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;

        Abandoned() {
            super("Nothing can resume this coroutine", null, false, false);
        }
    }

    private static final String NAME = "fermata-as-written";

    /** A virtual thread is not time-sliced, so a few busy ones would stop all others. They only take the overflow. */
    private static final int MOST_PLATFORM_THREADS = 1_000;

    private static final AtomicInteger ALIVE = new AtomicInteger();

    private static final long FIRST_LOOK_MILLIS = 100;
    private static final long LONGEST_LOOK_MILLIS = 2_000;

    private record Parcel(Object message, Runnable arrival, boolean isInterrupted) {
        Object open() {
            arrival.run();
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
            return message;
        }
    }

    final boolean isGenerator;

    private final Thread thread;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();

    private volatile Reference<?> sender = new WeakReference<>(null);

    // Guarded by the lock.
    private @Nullable Parcel parcel;
    private boolean hasTurn;
    private boolean isBlocking;
    private boolean isFinished;

    /** The carrier that it has once it is abandoned. */
    private @Nullable Carrier own;

    Strand(boolean isGenerator) {
        this.isGenerator = isGenerator;
        Thread virtual = ALIVE.get() < MOST_PLATFORM_THREADS ? null : Threads.virtual(NAME, this::live);
        thread = virtual != null ? virtual : Threads.create(NAME, this::live);
    }

    private void live() {
        ALIVE.incrementAndGet();
        try {
            if (take() instanceof Code code) {
                answer(outcomeOf(code), true);
            }
        } finally {
            ALIVE.decrementAndGet();
        }
    }

    static Result<?> outcomeOf(Code code) {
        try {
            return Result.<@Nullable Object>success(code.run());
        } catch (Throwable thrown) {
            return Result.failure(thrown);
        }
    }

    /** While it waits, it runs the code that borrows it. */
    @Override
    @SuppressWarnings("unchecked")
    public @Nullable Object call(Object twin) {
        if (own != null) {
            throw new Abandoned();
        }
        List<StackTraceElement> callers = isGenerator ? List.of() : WaitingMethod.onThisStack();
        // An overflow halfway through passing the turn would leave two threads running.
        Headroom.require();
        answer(new Request((AsWritten.TwinCall<@Nullable Object>) twin, callers), false);
        Object message = take();
        for (; message instanceof Code borrower; message = take()) {
            answer(outcomeOf(borrower), false);
        }
        if (message == null) {
            throw new Abandoned();
        }
        return ((Result<?>) message).getOrThrow();
    }

    @Override
    public void willBlock() {
        lock.lock();
        try {
            isBlocking = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Gives what lets another thread go on in this one's place, with {@code stack} as its own. */
    private static Runnable depart(@Nullable Strand stack) {
        Carrier carrier = Carrier.current();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        carrier.stack = null;
        Runnable unpack = ThreadState.pack();
        return () -> {
            carrier.borrow();
            Thread receiver = Thread.currentThread();
            if (receiver.getContextClassLoader() != loader) {
                receiver.setContextClassLoader(loader);
            }
            unpack.run();
            carrier.stack = stack;
        };
    }

    /** Notes the object through which the next message will come. Once that is garbage, the strand is abandoned. */
    void expect(Object through) {
        sender = new WeakReference<>(through);
    }

    /** For the driver: gives the strand its turn, and waits for its answer. */
    Object send(Object message) {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
        Runnable arrival = depart(this);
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
    private void answer(Object message, boolean isLast) {
        if (own != null) {
            return;
        }
        Runnable arrival = depart(null);
        lock.lock();
        try {
            isFinished = isLast;
            pass(message, arrival, false);
        } finally {
            lock.unlock();
        }
    }

    /** For the strand: waits for its turn, and gives the message; or null, if none can ever come. */
    private @Nullable Object take() {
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
            own = Carrier.renew();
            own.stack = this;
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
