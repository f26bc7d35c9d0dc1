package dev.fermata.internal.dispatch;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.support.Trampoline;
import dev.fermata.internal.timers.Lane;
import dev.fermata.threads.Carrier;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Work in the hands of a user's dispatcher, which may run it in place, run it twice, or both take and reject it. */
final class Handover extends Work {
    /** Past this many tasks that run in place on one stack, the next dispatch waits until the stack has unwound. */
    private static final int DEEPEST_IN_PLACE = 16;

    private static final int RUN = 1;
    private static final int REJECTED = 2;
    private static final AtomicIntegerFieldUpdater<Handover> FATE =
            AtomicIntegerFieldUpdater.newUpdater(Handover.class, "fate");

    private record InPlace(
            CoroutineDispatcher dispatcher,
            int depth,
            @Nullable InPlace outer) {}

    private static final ThreadLocal<@Nullable InPlace> IN_PLACE = Carrier.local();

    /** Spares the look at {@link #IN_PLACE} until some thread has set it. A thread need see only its own write. */
    private static boolean isInUse;

    private final Work work;
    private final CoroutineDispatcher dispatcher;
    private volatile int fate;

    /** The thread that is inside {@code dispatch}. Only that thread can find itself here, so races do no harm. */
    private @Nullable Thread dispatching;

    private Handover(Work work, CoroutineDispatcher dispatcher) {
        this.work = work;
        this.dispatcher = dispatcher;
    }

    static void of(Work work, CoroutineDispatcher dispatcher) {
        Handover handover = new Handover(work, dispatcher);
        if (isInUse && isTooDeep(dispatcher)) {
            Trampoline.run(work.context(), handover::dispatch);
        } else {
            handover.dispatch();
        }
    }

    private static boolean isTooDeep(CoroutineDispatcher dispatcher) {
        InPlace level = IN_PLACE.get();
        if (level == null || level.depth() < DEEPEST_IN_PLACE) {
            return false;
        }
        while (level != null && level.dispatcher() != dispatcher) {
            level = level.outer();
        }
        return level != null;
    }

    private void dispatch() {
        dispatching = Carrier.thread();
        try {
            dispatcher.dispatch(context(), this);
            dispatching = null;
        } catch (Throwable rejection) {
            dispatching = null;
            reject(rejection);
        }
    }

    @Override
    CoroutineContext context() {
        return work.context();
    }

    @Override
    void reject(Throwable rejection) {
        if (FATE.compareAndSet(this, 0, REJECTED)) {
            work.reject(rejection);
        } else {
            // The task has run. The frame that dispatched it has moved on, and must not get this.
            Failures.report(context(), rejection);
        }
    }

    @Override
    public void run() {
        if (!FATE.compareAndSet(this, 0, RUN)) {
            if (fate == RUN) {
                throw new IllegalStateException(dispatcher + " ran a task twice");
            }
        } else if (dispatching == Carrier.thread()) {
            runInPlace();
        } else {
            Sighting.of(dispatcher).noteThisThread();
            work.run();
        }
    }

    private void runInPlace() {
        Lane.leave();
        if (!isInUse) {
            isInUse = true;
        }
        InPlace outer = IN_PLACE.get();
        IN_PLACE.set(new InPlace(dispatcher, outer == null ? 1 : outer.depth() + 1, outer));
        try {
            work.run();
        } finally {
            IN_PLACE.set(outer);
        }
    }
}
