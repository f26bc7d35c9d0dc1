package dev.fermata.internal.dispatch;

import static dev.fermata.internal.support.Failures.guarded;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Lane;
import dev.fermata.threads.Trampoline;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** Work in the hands of a user's dispatcher, which may run it in place, run it twice, or both take and reject it. */
final class ForeignDispatch extends Work {
    private static final int RUN = 1;
    private static final int REJECTED = 2;
    private static final AtomicIntegerFieldUpdater<ForeignDispatch> FATE =
            AtomicIntegerFieldUpdater.newUpdater(ForeignDispatch.class, "fate");

    private final Work work;
    private final CoroutineDispatcher dispatcher;

    /** Whether the work has waited once already for the stack to unwind. */
    private final boolean wasPutOff;

    private volatile int fate;

    /** The thread that is inside {@code dispatch}. Only that thread can find itself here, so races do no harm. */
    private @Nullable Thread dispatching;

    ForeignDispatch(Work work, CoroutineDispatcher dispatcher, boolean wasPutOff) {
        this.work = work;
        this.dispatcher = dispatcher;
        this.wasPutOff = wasPutOff;
    }

    void dispatch() {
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
            if (dispatcher instanceof ExecutorDispatcher adapter) {
                adapter.noteOwnThread();
            }
            work.run();
        }
    }

    private void runInPlace() {
        Lane.leave();
        Carrier carrier = Carrier.current();
        if (carrier.descendForTurn()) {
            try {
                work.run();
            } finally {
                carrier.ascend();
            }
        } else if (wasPutOff) {
            work.run();
        } else {
            Trampoline.run(guarded(context(), new ForeignDispatch(work, dispatcher, true)::dispatch));
        }
    }
}
