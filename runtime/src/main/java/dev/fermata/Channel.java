package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.internal.channels.ChannelCursor;
import dev.fermata.internal.channels.ChannelState;
import dev.fermata.internal.channels.Overflow;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A queue between coroutines, which suspends instead of blocking. Senders, and receivers, are served in the order in
 * which they came. Elements may not be null.
 *
 * <p>Each element given to {@code send}, or accepted by {@code trySend}, is received once or else goes once to the
 * channel's action for undelivered elements. That action may run on any thread.
 */
public final class Channel<E> {
    final ChannelState<E> state;

    private Channel(int capacity, Overflow overflow, @Nullable Consumer<? super E> onUndelivered) {
        if (capacity < 0) {
            throw new IllegalArgumentException("The capacity of a channel cannot be negative: " + capacity);
        }
        if (capacity == 0 && overflow != Overflow.WAIT) {
            throw new IllegalArgumentException("This kind of channel needs a capacity of at least 1");
        }
        this.state = new ChannelState<>(capacity, overflow, onUndelivered);
    }

    /**
     * A channel without a buffer: each send waits for a receive.
     *
     * @param <E> the type of the elements
     * @return a new channel
     */
    public static <E> Channel<E> rendezvous() {
        return buffered(0);
    }

    /**
     * Like {@link #rendezvous()}, with an action for undelivered elements.
     *
     * @param onUndelivered takes each element that is never received; it may run on any thread
     * @param <E> the type of the elements
     * @return a new channel
     */
    public static <E> Channel<E> rendezvous(Consumer<? super E> onUndelivered) {
        return buffered(0, onUndelivered);
    }

    /**
     * A channel in which a send waits only while {@code capacity} elements are unreceived.
     *
     * @param capacity how many elements it holds
     * @param <E> the type of the elements
     * @return a new channel
     * @throws IllegalArgumentException if {@code capacity} is negative
     */
    public static <E> Channel<E> buffered(int capacity) {
        return new Channel<>(capacity, Overflow.WAIT, null);
    }

    /**
     * Like {@link #buffered(int)}, with an action for undelivered elements.
     *
     * @param capacity how many elements it holds
     * @param onUndelivered takes each element that is never received; it may run on any thread
     * @param <E> the type of the elements
     * @return a new channel
     * @throws IllegalArgumentException if {@code capacity} is negative
     */
    public static <E> Channel<E> buffered(int capacity, Consumer<? super E> onUndelivered) {
        return new Channel<>(capacity, Overflow.WAIT, requireNonNull(onUndelivered, "onUndelivered"));
    }

    /**
     * A channel in which a send never waits.
     *
     * @param <E> the type of the elements
     * @return a new channel
     */
    public static <E> Channel<E> unlimited() {
        return buffered(Integer.MAX_VALUE);
    }

    /**
     * Like {@link #unlimited()}, with an action for undelivered elements.
     *
     * @param onUndelivered takes each element that is never received; it may run on any thread
     * @param <E> the type of the elements
     * @return a new channel
     */
    public static <E> Channel<E> unlimited(Consumer<? super E> onUndelivered) {
        return buffered(Integer.MAX_VALUE, onUndelivered);
    }

    /**
     * A channel that keeps only the newest element, so that a send never waits.
     *
     * @param <E> the type of the elements
     * @return a new channel
     */
    public static <E> Channel<E> conflated() {
        return new Channel<>(1, Overflow.REPLACE, null);
    }

    /**
     * Like {@link #conflated()}, with an action for undelivered elements, which replaced ones are.
     *
     * @param onUndelivered takes each element that is never received; it may run on any thread
     * @param <E> the type of the elements
     * @return a new channel
     */
    public static <E> Channel<E> conflated(Consumer<? super E> onUndelivered) {
        return droppingOldest(1, onUndelivered);
    }

    /**
     * A channel that keeps the newest {@code capacity} elements, so that a send never waits.
     *
     * @param capacity how many elements it holds
     * @param onUndelivered takes each element that is never received, as a dropped one is; it may run on any thread
     * @param <E> the type of the elements
     * @return a new channel
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public static <E> Channel<E> droppingOldest(int capacity, Consumer<? super E> onUndelivered) {
        return new Channel<>(capacity, Overflow.REPLACE, requireNonNull(onUndelivered, "onUndelivered"));
    }

    /**
     * A buffered channel for a sender that cannot wait, and whose elements may not be missed. A {@link #trySend} that finds it
     * full closes it, and receivers get an {@code IllegalStateException} after the elements before.
     *
     * @param capacity how many elements it holds
     * @param onUndelivered takes each element that is never received; it may run on any thread
     * @param <E> the type of the elements
     * @return a new channel
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public static <E> Channel<E> failingWhenFull(int capacity, Consumer<? super E> onUndelivered) {
        return new Channel<>(capacity, Overflow.FAIL, requireNonNull(onUndelivered, "onUndelivered"));
    }

    /**
     * Sends, waiting for room. If the caller is cancelled first, this throws and the element is undelivered.
     *
     * <pre>{@code
     * for (String row : rows) lines.send(row);
     * lines.close();
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @param element the element, which may not be null
     * @throws ChannelClosedException if the channel is closed; the element is undelivered
     */
    @Suspend
    public void send(E element) {
        AsWritten.<@Nullable Void>callTwin(c -> send(element, c));
    }

    /** The twin of {@link #send(Object)}. */
    public @Nullable Object send(E element, Continuation<? super @Nullable Void> completion) {
        requireNonNull(element, "element");
        CancellationException cancelled = JobNode.cancellationOf(JobContext.of(completion));
        if (cancelled != null) {
            state.undelivered(element);
            throw cancelled;
        }
        return state.send(element, completion);
    }

    /**
     * Receives, waiting for an element. If the caller is cancelled first, this throws and takes none. Once a closed
     * channel is empty, this throws the cause given to {@code close}, or else {@link ChannelClosedException}.
     *
     * <pre>{@code
     * String first = lines.receive();
     * }</pre>
     *
     * <p>The thread is free while it waits, and the caller goes on on its own dispatcher.
     *
     * @return the element
     */
    @Suspend
    public E receive() {
        return AsWritten.callTwin(c -> receive(c));
    }

    /** The twin of {@link #receive()}. */
    public @Nullable Object receive(Continuation<? super E> completion) {
        return receive(false, completion);
    }

    /**
     * Like {@link #receive()}, also in cancellation, but gives null at the end of a channel closed without a cause.
     *
     * @return the element, or null at the end
     */
    @Suspend
    public @Nullable E receiveOrNull() {
        return AsWritten.callTwin(c -> receiveOrNull(c));
    }

    /** The twin of {@link #receiveOrNull()}. */
    public @Nullable Object receiveOrNull(Continuation<? super @Nullable E> completion) {
        return receive(true, completion);
    }

    /**
     * The elements for a loop, {@code for (E element : channel.each())}, which is the only place where this may stand.
     * The loop receives until the channel is closed and empty, and then throws the cause given to {@code close}, if
     * any. Leaving it never closes the channel. Cancellation ends the wait for an element.
     *
     * <pre>{@code
     * for (String line : lines.each()) show(line);
     * }</pre>
     *
     * @return what the for-each walks
     */
    @Suspend
    public Iterable<E> each() {
        return new ChannelCursor<>(state);
    }

    private @Nullable Object receive(boolean orNull, Continuation<?> completion) {
        JobNode.ensureActive(completion);
        return state.receive(orNull, completion);
    }

    /**
     * Sends if that needs no waiting. If the channel is full or closed, this is false and the element stays the
     * caller's.
     *
     * @param element the element, which may not be null
     * @return true if the channel took the element
     */
    public boolean trySend(E element) {
        return state.send(requireNonNull(element, "element"), null) != ChannelState.REFUSED;
    }

    /**
     * The next element if there is one now, and else null.
     *
     * @return the element, or null
     */
    @SuppressWarnings("unchecked") // Without a caller, a receive gives an element or null.
    public @Nullable E tryReceive() {
        return (E) state.receive(false, null);
    }

    /**
     * Refuses further sends, and tells whether this call did so. What was sent, or is waiting to be, can still be
     * received.
     *
     * @return false if it was closed already
     */
    public boolean close() {
        return state.close(null, false);
    }

    /**
     * Like {@link #close()}, and receivers get {@code cause} thrown at them after the last element.
     *
     * @param cause what receivers get thrown
     * @return false if it was closed already
     */
    public boolean close(Throwable cause) {
        return state.close(requireNonNull(cause, "cause"), false);
    }

    /** Closes, and gives up the elements not yet received: they are undelivered, and waiting sends throw. */
    public void cancel() {
        state.close(null, true);
    }

    /**
     * Whether it has been closed.
     *
     * @return true if so
     */
    public boolean isClosedForSend() {
        return state.isClosed();
    }

    /**
     * Whether it has been closed and has no element left.
     *
     * @return true if so
     */
    public boolean isClosedForReceive() {
        return state.isDrained();
    }
}
