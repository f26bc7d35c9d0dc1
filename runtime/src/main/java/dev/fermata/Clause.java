package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.Continuation;
import dev.fermata.core.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thing for which {@code select} can wait, and the handler that then gives its result. It may be used many times.
 */
@SuppressWarnings("UnusedTypeParameter") // They type the result and the exception of select.
public final class Clause<R extends @Nullable Object, X extends Throwable> {
    private final Function<Waiter, Registration> registrar;
    private final Function<@Nullable Object, Body> handler;

    private Clause(Function<Waiter, Registration> registrar, Function<@Nullable Object, Body> handler) {
        this.registrar = registrar;
        this.handler = handler;
    }

    /**
     * Chosen when {@code channel} has an element. If it is closed and empty, {@code select} throws as {@code receive}
     * does.
     */
    public static <E, R extends @Nullable Object, X extends Throwable> Clause<R, X> onReceive(
            Channel<E> channel, SuspendFunction<? super E, ? extends R, X> handler) {
        return new Clause<>(receiving(channel, false), applying(handler));
    }

    /** Like {@link #onReceive}, but the handler gets null at the end of a channel closed without a cause. */
    public static <E, R extends @Nullable Object, X extends Throwable> Clause<R, X> onReceiveOrNull(
            Channel<E> channel, SuspendFunction<? super @Nullable E, ? extends R, X> handler) {
        return new Clause<>(receiving(channel, true), applying(handler));
    }

    /** Chosen when {@code channel} takes {@code element}. If it is not chosen, the element stays the caller's. */
    public static <E, R extends @Nullable Object, X extends Throwable> Clause<R, X> onSend(
            Channel<E> channel, E element, SuspendSupplier<? extends R, X> handler) {
        ChannelState<E> state = requireNonNull(channel, "channel").state;
        requireNonNull(element, "element");
        Body body = Bodies.of(handler);
        return new Clause<>(waiter -> state.selectSend(element, waiter), unused -> body);
    }

    /**
     * Chosen when {@code deferred} has completed. If it did not succeed, {@code select} throws as {@code await} does.
     */
    public static <T extends @Nullable Object, R extends @Nullable Object, X extends Throwable> Clause<R, X> onAwait(
            Deferred<T, ? extends X> deferred, SuspendFunction<? super T, ? extends R, ? extends X> handler) {
        Task<?, ?> task = (Task<?, ?>) requireNonNull(deferred, "deferred");
        return new Clause<>(
                waiter -> {
                    task.start();
                    return task.invokeOnCompletion(cause -> task.offerTo(waiter));
                },
                applying(handler));
    }

    /** Chosen when {@code limit} has passed; with a limit of zero, when no earlier clause is ready. */
    public static <R extends @Nullable Object, X extends Throwable> Clause<R, X> onTimeout(
            Duration limit, SuspendSupplier<? extends R, X> handler) {
        boolean isDue = requireNonNull(limit, "limit").isNegative() || limit.isZero();
        Body body = Bodies.of(handler);
        return new Clause<>(
                waiter -> {
                    Runnable choose = () -> {
                        if (waiter.claim(Result.success(null), null)) {
                            waiter.suspension.wake();
                        }
                    };
                    if (isDue) {
                        choose.run();
                        return () -> {};
                    }
                    return Clock.schedule(waiter.suspension.context(), limit, choose);
                },
                unused -> body);
    }

    private static Function<Waiter, Registration> receiving(Channel<?> channel, boolean orNull) {
        ChannelState<?> state = requireNonNull(channel, "channel").state;
        return waiter -> state.selectReceive(orNull, waiter);
    }

    @SuppressWarnings("unchecked") // The clause's source gives what its handler takes.
    private static Function<@Nullable Object, Body> applying(SuspendFunction<?, ?, ?> handler) {
        SuspendFunction<@Nullable Object, ?, ?> function =
                (SuspendFunction<@Nullable Object, ?, ?>) requireNonNull(handler, "handler");
        return value -> Bodies.<@Nullable Object>of(function, value);
    }

    static @Nullable Object select(List<Clause<?, ?>> clauses, Continuation<?> caller) {
        if (clauses.isEmpty()) {
            throw new IllegalArgumentException("select needs at least one clause");
        }
        List<Registration> registrations = new ArrayList<>();
        Body waiting = frame -> {
            JobNode.ensureActive(frame);
            Suspension suspension = new Suspension(frame);
            for (int i = 0; i < clauses.size() && suspension.isActive(); i++) {
                registrations.add(clauses.get(i).registrar.apply(new Waiter(suspension, i)));
            }
            return suspension.suspend(null);
        };
        Body choosing = frame -> new AndThen(
                        frame, inner -> null, unused -> waiting, () -> registrations.forEach(Registration::dispose))
                .start();
        return new AndThen(caller, choosing, outcome -> {
                    Waiter.Selected selected = (Waiter.Selected) requireNonNull(outcome);
                    return clauses.get(selected.clause())
                            .handler
                            .apply(selected.result().getOrThrow());
                })
                .start();
    }
}
