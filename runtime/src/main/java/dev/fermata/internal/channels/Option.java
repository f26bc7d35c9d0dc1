package dev.fermata.internal.channels;

import static java.util.Objects.requireNonNull;

import dev.fermata.Registration;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.frames.AndThen;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.support.Failures;
import dev.fermata.internal.timers.Clock;
import dev.fermata.internal.timers.Timer;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.internal.waits.Waiter;
import dev.fermata.linkage.TimeLimit;
import dev.fermata.threads.Headroom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One clause of a {@code select}.
 *
 * @param registrar offers the waiter to the clause's source, and gives what takes that offer back
 * @param handler gives the code to run, from the value with which the source has claimed the waiter
 */
public record Option(Function<Waiter, Registration> registrar, Function<@Nullable Object, Body> handler) {
    /** The registrar of a timeout. */
    private interface Timed extends Function<Waiter, Registration> {}

    private static final class Timeout extends Timer.Plain implements TimeLimit {
        private final Waiter waiter;
        private final Duration limit;

        Timeout(Waiter waiter, Duration limit) {
            this.waiter = waiter;
            this.limit = limit;
        }

        @Override
        public void run() {
            if (waiter.claim(Result.success(null), null)) {
                waiter.suspension.wake();
            }
        }

        @Override
        public Duration limit() {
            return limit;
        }

        @Override
        public CoroutineContext context() {
            return waiter.suspension.context();
        }
    }

    public static Function<Waiter, Registration> after(Duration limit) {
        boolean isDue = requireNonNull(limit, "limit").isNegative() || limit.isZero();
        return (Timed) waiter -> {
            Timer choice = new Timeout(waiter, limit);
            if (isDue) {
                choice.run();
                return Clock.NEVER;
            }
            return Clock.schedule(JobContext.dispatcherOf(waiter.suspension.context()), limit, choice);
        };
    }

    public static @Nullable Object select(List<Option> options, Continuation<?> caller) {
        if (options.isEmpty()) {
            throw new IllegalArgumentException("select needs at least one clause");
        }
        Headroom.require();
        List<Registration> registrations = new ArrayList<>(options.size());
        Body waiting = frame -> {
            JobNode.ensureActive(frame);
            Suspension suspension = new Suspension(frame) {
                @Override
                protected boolean isForCoroutines() {
                    return options.stream().noneMatch(option -> option.registrar instanceof Timed);
                }
            };
            try {
                for (int i = 0; i < options.size() && suspension.isActive(); i++) {
                    registrations.add(options.get(i).registrar.apply(new Waiter(suspension, i)));
                }
            } catch (Throwable refusal) {
                // An earlier clause may have been given an element meanwhile.
                if (!suspension.complete(Outcome.failure(refusal))) {
                    Failures.report(frame.context(), refusal);
                }
            }
            return suspension.suspend(null);
        };
        Body choosing = frame -> new AndThen(
                        frame, inner -> null, unused -> waiting, () -> registrations.forEach(Registration::dispose))
                .start();
        return new AndThen(caller, choosing, outcome -> {
                    Waiter.Selected selected = (Waiter.Selected) requireNonNull(outcome);
                    return options.get(selected.clause())
                            .handler
                            .apply(selected.result().getOrThrow());
                })
                .start();
    }
}
