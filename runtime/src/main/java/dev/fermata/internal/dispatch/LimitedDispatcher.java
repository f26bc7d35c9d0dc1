package dev.fermata.internal.dispatch;

import static dev.fermata.internal.support.Failures.guarded;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.threads.Carrier;
import dev.fermata.threads.Fifo;
import dev.fermata.threads.Trampoline;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What {@link CoroutineDispatcher#limitedParallelism} gives: it lends out a fixed number of places on another. */
public class LimitedDispatcher extends Dispatcher {
    private final CoroutineDispatcher base;
    private final int parallelism;

    // Guarded by waiting.
    private final Fifo<Work> waiting = new Fifo<>();
    private int taken;

    /** The thread that runs a task, if there can be only one. Only that thread can find itself here. */
    private @Nullable Thread runner;

    private LimitedDispatcher(CoroutineDispatcher base, int parallelism) {
        super(false);
        this.base = base;
        this.parallelism = parallelism;
    }

    public static CoroutineDispatcher of(CoroutineDispatcher base, int parallelism) {
        if (parallelism < 1) {
            throw new IllegalArgumentException("The parallelism must be at least 1: " + parallelism);
        }
        return base instanceof ThreadContextElement element
                ? new WithThreadState(base, parallelism, element)
                : new LimitedDispatcher(base, parallelism);
    }

    /** The dispatcher on whose threads {@code dispatcher} runs its tasks. */
    public static @Nullable CoroutineDispatcher beneath(@Nullable CoroutineDispatcher dispatcher) {
        return dispatcher instanceof LimitedDispatcher limited ? beneath(limited.base) : dispatcher;
    }

    @Override
    public final void dispatch(CoroutineContext context, Runnable task) {
        Place place = new Place(task instanceof Work work ? work : new Bare(context, task));
        synchronized (waiting) {
            if (taken == parallelism) {
                waiting.add(place.work);
                return;
            }
            taken++;
        }
        place.submitTo(base, false);
    }

    /** The work that gets a place that has become free, or null if none waits. */
    private @Nullable Work next() {
        synchronized (waiting) {
            taken -= waiting.isEmpty() ? 1 : 0;
            return waiting.poll();
        }
    }

    @Override
    public final Registration schedule(Duration delay, Runnable action) {
        return base.schedule(delay, action);
    }

    @Override
    final boolean onlyQueues() {
        return onlyQueues(base);
    }

    @Override
    final boolean needsThisThread() {
        return runner == Carrier.thread() || needsThisThread(base);
    }

    @Override
    public final String toString() {
        return base + ".limitedParallelism(" + parallelism + ")";
    }

    /** Each task is dispatched by itself, so that the other users of the base get their turns. */
    private final class Place extends Work {
        final Work work;

        Place(Work work) {
            this.work = work;
        }

        @Override
        CoroutineContext context() {
            return work.context();
        }

        @Override
        public void run() {
            runner = parallelism == 1 ? Carrier.thread() : null;
            Failures.guard(context(), work);
            runner = null;
            Work next = next();
            if (next != null) {
                new Place(next).submitTo(base, true);
            }
        }

        /** The place goes to the next in line, for whom the base may have room again. */
        @Override
        void reject(Throwable rejection) {
            Work next = next();
            work.reject(rejection);
            if (next != null) {
                Trampoline.run(guarded(context(), () -> new Place(next).submitTo(base, true)));
            }
        }
    }

    /** A task from someone other than the runtime, to whom a late rejection cannot be thrown. */
    private static final class Bare extends Work {
        private final CoroutineContext context;
        private final Runnable task;

        Bare(CoroutineContext context, Runnable task) {
            this.context = context;
            this.task = task;
        }

        @Override
        CoroutineContext context() {
            return context;
        }

        @Override
        public void run() {
            task.run();
        }

        @Override
        void reject(Throwable rejection) {
            Failures.report(context, rejection);
            Dispatchers.BLOCKING.dispatch(context, task);
        }
    }

    private static final class WithThreadState extends LimitedDispatcher implements ThreadContextElement {
        private final ThreadContextElement element;

        WithThreadState(CoroutineDispatcher base, int parallelism, ThreadContextElement element) {
            super(base, parallelism);
            this.element = element;
        }

        @Override
        public Registration install(CoroutineContext context) {
            return element.install(context);
        }
    }
}
