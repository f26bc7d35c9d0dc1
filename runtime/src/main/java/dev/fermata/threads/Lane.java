package dev.fermata.threads;

import static java.util.Objects.requireNonNull;

import java.util.IdentityHashMap;

/**
 * What timers have to tell one user's dispatcher, or the users' code that one timeout sets off, run in order on a helper
 * thread. If that blocks, it holds up no other lane.
 */
public final class Lane {
    /** The lanes that have a thread. It guards their tasks too. */
    private static final IdentityHashMap<Object, Lane> BUSY = new IdentityHashMap<>();

    private final Object owner;
    private final Fifo<Runnable> tasks = new Fifo<>();
    private final Runnable drain = this::drain;

    private Lane(Object owner) {
        this.owner = owner;
    }

    public static void submit(Object owner, Runnable task) {
        Lane fresh = new Lane(owner);
        fresh.tasks.add(task);
        synchronized (BUSY) {
            Lane lane = BUSY.putIfAbsent(owner, fresh);
            if (lane != null) {
                lane.tasks.add(task);
                return;
            }
        }
        Threads.help(fresh.drain);
    }

    /** Called before a coroutine runs in place, which may take any time. If this thread has a lane, another takes over. */
    public static void leave() {
        Carrier carrier = Carrier.current();
        Lane lane = carrier.lane;
        if (lane != null) {
            carrier.lane = null;
            if (!lane.endIfEmpty()) {
                Threads.help(lane.drain);
            }
        }
    }

    /** Runs {@code task} here, unless this is the timer thread. */
    public static void offTimer(Object owner, Runnable task) {
        if (Threads.isTimer()) {
            submit(owner, task);
        } else {
            task.run();
        }
    }

    private void drain() {
        Carrier carrier = Carrier.current();
        carrier.lane = this;
        while (carrier.lane == this && !endIfEmpty()) {
            Runnable task;
            synchronized (BUSY) {
                task = requireNonNull(tasks.poll());
            }
            try {
                task.run();
            } catch (Throwable failure) {
                Threads.report(failure);
            }
        }
        carrier.lane = null;
    }

    private boolean endIfEmpty() {
        synchronized (BUSY) {
            if (tasks.isEmpty()) {
                BUSY.remove(owner);
            }
            return tasks.isEmpty();
        }
    }
}
