package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.internal.channels.ChannelState;
import dev.fermata.internal.channels.Option;
import dev.fermata.internal.coroutines.Task;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.waits.Waiter;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thing for which {@code select} can wait, and the handler that then gives its result. It may be used many times.
 * Each kind has a form that ends in {@code Do}, for a {@code select} without a result.
 */
@SuppressWarnings("UnusedTypeParameter") // They type the result and the exception of select.
public final class Clause<R extends @Nullable Object, X extends Throwable> {
    final Option option;

    private Clause(Function<Waiter, Registration> registrar, Function<@Nullable Object, Body> handler) {
        this.option = new Option(registrar, handler);
    }

    private Clause(Function<Waiter, Registration> registrar, Body handler) {
        this.option = new Option(registrar, unused -> handler);
    }

    /**
     * Chosen when {@code channel} has an element. If it is closed and empty, {@code select} throws as {@code receive}
     * does.
     *
     * @param channel the channel
     * @param handler what runs if this clause is chosen
     * @param <E> the type of the elements
     * @param <R> the type of the result of {@code select}
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <E, R extends @Nullable Object, X extends Throwable> Clause<R, X> onReceive(
            Channel<E> channel, SuspendFunction<? super E, ? extends R, X> handler) {
        return new Clause<>(receiving(channel, false), Bodies.applying(handler));
    }

    /**
     * Like {@link #onReceive}, for a handler without a result.
     *
     * @param channel the channel
     * @param handler what runs if this clause is chosen
     * @param <E> the type of the elements
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <E, X extends Throwable> Clause<@Nullable Void, X> onReceiveDo(
            Channel<E> channel, SuspendConsumer<? super E, X> handler) {
        return new Clause<@Nullable Void, X>(receiving(channel, false), Bodies.accepting(handler));
    }

    /**
     * Like {@link #onReceive}, but the handler gets null at the end of a channel closed without a cause.
     *
     * @param channel the channel
     * @param handler what runs if this clause is chosen
     * @param <E> the type of the elements
     * @param <R> the type of the result of {@code select}
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <E, R extends @Nullable Object, X extends Throwable> Clause<R, X> onReceiveOrNull(
            Channel<E> channel, SuspendFunction<? super @Nullable E, ? extends R, X> handler) {
        return new Clause<>(receiving(channel, true), Bodies.applying(handler));
    }

    /**
     * Like {@link #onReceiveOrNull}, for a handler without a result.
     *
     * @param channel the channel
     * @param handler what runs if this clause is chosen
     * @param <E> the type of the elements
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <E, X extends Throwable> Clause<@Nullable Void, X> onReceiveOrNullDo(
            Channel<E> channel, SuspendConsumer<? super @Nullable E, X> handler) {
        return new Clause<@Nullable Void, X>(receiving(channel, true), Bodies.accepting(handler));
    }

    /**
     * Chosen when {@code channel} takes {@code element}. If it is not chosen, the element stays the caller's.
     *
     * @param channel the channel
     * @param element the element, which may not be null
     * @param handler what runs if this clause is chosen
     * @param <E> the type of the elements
     * @param <R> the type of the result of {@code select}
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <E, R extends @Nullable Object, X extends Throwable> Clause<R, X> onSend(
            Channel<E> channel, E element, SuspendSupplier<? extends R, X> handler) {
        return new Clause<>(sending(channel, element), Bodies.of(handler));
    }

    /**
     * Like {@link #onSend}, for a handler without a result.
     *
     * @param channel the channel
     * @param element the element, which may not be null
     * @param handler what runs if this clause is chosen
     * @param <E> the type of the elements
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <E, X extends Throwable> Clause<@Nullable Void, X> onSendDo(
            Channel<E> channel, E element, SuspendRunnable<X> handler) {
        return new Clause<@Nullable Void, X>(sending(channel, element), Bodies.of(handler));
    }

    /**
     * Chosen when {@code deferred} has completed. If it gave no value, {@code select} throws as {@code await} does.
     *
     * @param deferred the child to wait for
     * @param handler what runs if this clause is chosen
     * @param <T> the type of the child's result
     * @param <R> the type of the result of {@code select}
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <T extends @Nullable Object, R extends @Nullable Object, X extends Throwable> Clause<R, X> onAwait(
            Deferred<T, ? extends X> deferred, SuspendFunction<? super T, ? extends R, ? extends X> handler) {
        return new Clause<>(awaiting(deferred), Bodies.applying(handler));
    }

    /**
     * Like {@link #onAwait}, for a handler without a result.
     *
     * @param deferred the child to wait for
     * @param handler what runs if this clause is chosen
     * @param <T> the type of the result
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <T extends @Nullable Object, X extends Throwable> Clause<@Nullable Void, X> onAwaitDo(
            Deferred<T, ? extends X> deferred, SuspendConsumer<? super T, ? extends X> handler) {
        return new Clause<@Nullable Void, X>(awaiting(deferred), Bodies.accepting(handler));
    }

    /**
     * Chosen when {@code limit} has passed; with a limit of zero, when no earlier clause is ready.
     *
     * @param limit the time limit
     * @param handler what runs if this clause is chosen
     * @param <R> the type of the result of {@code select}
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <R extends @Nullable Object, X extends Throwable> Clause<R, X> onTimeout(
            Duration limit, SuspendSupplier<? extends R, X> handler) {
        return new Clause<>(Option.after(limit), Bodies.of(handler));
    }

    /**
     * Like {@link #onTimeout}, for a handler without a result.
     *
     * @param limit the time limit
     * @param handler what runs if this clause is chosen
     * @param <X> the checked exception that may be thrown
     * @return the clause, for {@link Coroutines#select}
     */
    public static <X extends Throwable> Clause<@Nullable Void, X> onTimeoutDo(
            Duration limit, SuspendRunnable<X> handler) {
        return new Clause<@Nullable Void, X>(Option.after(limit), Bodies.of(handler));
    }

    private static Function<Waiter, Registration> receiving(Channel<?> channel, boolean orNull) {
        ChannelState<?> state = requireNonNull(channel, "channel").state;
        return waiter -> state.selectReceive(orNull, waiter);
    }

    private static <E> Function<Waiter, Registration> sending(Channel<E> channel, E element) {
        ChannelState<E> state = requireNonNull(channel, "channel").state;
        requireNonNull(element, "element");
        return waiter -> state.selectSend(element, waiter);
    }

    private static Function<Waiter, Registration> awaiting(Deferred<?, ?> deferred) {
        return ((Task<?, ?>) requireNonNull(deferred, "deferred"))::offerTo;
    }
}
