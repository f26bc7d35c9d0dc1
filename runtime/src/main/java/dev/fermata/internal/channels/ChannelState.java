package dev.fermata.internal.channels;

import static dev.fermata.internal.support.Failures.guarded;
import static java.util.Objects.requireNonNull;

import dev.fermata.ChannelClosedException;
import dev.fermata.Registration;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.internal.dispatch.Outcome;
import dev.fermata.internal.support.RingNode;
import dev.fermata.internal.support.TimerSafe;
import dev.fermata.internal.waits.Suspension;
import dev.fermata.internal.waits.Waiter;
import dev.fermata.threads.Fifo;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Trampoline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The buffer and the waiters of a channel, under one lock. Outcomes are decided inside it; coroutines are woken and
 * users' actions run outside it.
 *
 * <pre>
 * state                        a send                     a receive
 * receivers wait               hands over                 queues
 * buffer has room              buffers                    takes from the buffer, or queues
 * buffer full, senders wait    queues, or replaces        takes, and moves one sender's element up
 * closed                       fails                      takes what is left, then fails
 * </pre>
 *
 * A waiter that was cancelled, or whose {@code select} chose otherwise, cannot be claimed and is dropped when met. A
 * plain send or receive becomes a waiter only when it must queue. A clause is one from the start, and is claimed
 * together with its partner.
 */
public final class ChannelState<E> {
    /** What a send without a caller gives when it would have to wait or to fail. */
    public static final Object REFUSED = new Object();

    private static final Object SENT = Outcome.value(null, null);
    private static final int LEAST_TO_SPIN = 8;

    private final int capacity;
    private final Overflow overflow;
    private final @Nullable Consumer<? super E> onUndelivered;
    private final Fifo<E> buffer = new Fifo<>();
    private @Nullable Waiter senders;
    private @Nullable Waiter receivers;
    private boolean closed;
    private @Nullable Throwable cause;

    /** Both are null unless the buffer is large enough to be worth spinning for. */
    private final @Nullable Patience ofSenders;

    private final @Nullable Patience ofReceivers;

    /** A sender if it has an element, and else a receiver. */
    private final class Party extends Waiter implements TimerSafe {
        final @Nullable E element;
        final boolean orNull;

        Party(Suspension suspension, int clause, @Nullable E element, boolean orNull) {
            super(suspension, clause);
            this.element = element;
            this.orNull = orNull;
        }

        /** A sender must hear that its element was taken, or it would think the element its own. */
        @Nullable
        Object sent() {
            return isAlone() ? SENT : outcome(null, null);
        }

        @Nullable
        Object received(E value) {
            return outcome(value, ifDropped(value));
        }

        /** Claims it with the news that the channel is closed. */
        boolean refuse() {
            return claim(element == null ? end(orNull) : Result.failure(new ChannelClosedException(cause)), null);
        }

        @Override
        public boolean isTimerSafe() {
            return element == null || onUndelivered == null;
        }

        @Override
        public void dispose() {
            synchronized (ChannelState.this) {
                dequeue(this);
            }
            if (isAlone()) {
                undelivered(element);
            }
        }
    }

    public ChannelState(int capacity, Overflow overflow, @Nullable Consumer<? super E> onUndelivered) {
        this.capacity = capacity;
        this.overflow = overflow;
        this.onUndelivered = onUndelivered;
        boolean spins = capacity >= LEAST_TO_SPIN && capacity < Integer.MAX_VALUE && overflow != Overflow.REPLACE;
        this.ofSenders = spins ? new Patience() : null;
        this.ofReceivers = spins ? new Patience() : null;
    }

    /** The twin of a send; without a caller it gives {@link #REFUSED} instead of waiting or failing. */
    @Nullable
    public Object send(E element, @Nullable Continuation<?> caller) {
        Headroom.require();
        if (caller != null
                && buffer.size() == capacity
                && ofSenders != null
                && ofSenders.maySpinFor(requireNonNull(ofReceivers))) {
            ofSenders.spin(() -> capacity - buffer.size(), capacity / 2);
        }
        Party receiver = null;
        Party queued = null;
        E replaced = null;
        boolean wasClosed;
        synchronized (this) {
            wasClosed = closed;
            if (!wasClosed && (receiver = claimReceiver(element, null)) == null && hasRoom()) {
                replaced = store(element);
            } else if (receiver == null && caller == null) {
                if (!wasClosed && overflow == Overflow.FAIL) {
                    // No receiver waits while the buffer is full, so there is no one to wake.
                    cause = new IllegalStateException("More than " + capacity + " elements came before any was read."
                            + " Read faster, make the buffer larger, or choose to drop the oldest.");
                    closed = true;
                }
                return REFUSED;
            } else if (receiver == null && caller != null && !wasClosed) {
                queued = new Party(new Suspension(caller), Waiter.ALONE, element, false);
                senders = queued.addTo(senders);
            }
        }
        if (wasClosed) {
            undelivered(element);
            throw new ChannelClosedException(cause);
        }
        undelivered(replaced);
        if (receiver != null && ofSenders != null) {
            ofSenders.earn();
        }
        wake(receiver);
        return queued == null ? null : queued.suspension.suspend(queued);
    }

    /** The twin of a receive; without a caller it gives null instead of waiting or failing. */
    @Nullable
    public Object receive(boolean orNull, @Nullable Continuation<?> caller) {
        Headroom.require();
        if (caller != null
                && buffer.isEmpty()
                && !closed
                && ofReceivers != null
                && ofReceivers.maySpinFor(requireNonNull(ofSenders))) {
            ofReceivers.spin(buffer::size, capacity / 2);
        }
        E element;
        Party sender;
        Party queued = null;
        synchronized (this) {
            element = buffer.poll();
            sender = claimSender(null);
            if (sender != null && element == null) {
                element = sender.element;
            } else if (sender != null) {
                buffer.add(requireNonNull(sender.element));
            } else if (element == null && caller != null) {
                if (closed) {
                    return end(orNull).getOrThrow();
                }
                queued = new Party(new Suspension(caller), Waiter.ALONE, null, orNull);
                receivers = queued.addTo(receivers);
            }
        }
        if (sender != null && ofReceivers != null) {
            ofReceivers.earn();
        }
        wake(sender);
        return queued == null ? element : queued.suspension.suspend(queued);
    }

    /** Chooses the clause if the send can be decided now, and else queues it. */
    public Registration selectSend(E element, Waiter clause) {
        Party self = new Party(clause.suspension, clause.clause, element, false);
        Party receiver = null;
        E replaced = null;
        boolean decided;
        synchronized (this) {
            if (closed) {
                decided = self.refuse();
            } else if ((receiver = claimReceiver(element, self)) != null) {
                decided = true;
            } else if (hasRoom()) {
                buffer.makeRoom(1);
                decided = self.suspension.claim(self.sent());
                replaced = decided ? store(element) : null;
            } else {
                decided = false;
                senders = self.addTo(senders);
            }
        }
        undelivered(replaced);
        wake(receiver);
        wake(decided ? self : null);
        return self;
    }

    /** Chooses the clause if the receive can be decided now, and else queues it. */
    public Registration selectReceive(boolean orNull, Waiter clause) {
        Party self = new Party(clause.suspension, clause.clause, null, orNull);
        Party sender = null;
        boolean decided;
        synchronized (this) {
            if (buffer.isEmpty()) {
                sender = claimSender(self);
                decided = sender != null || (closed && self.refuse());
            } else {
                decided = self.suspension.claim(self.received(requireNonNull(buffer.peek())));
                if (decided) {
                    buffer.poll();
                    sender = claimSender(null);
                }
                if (sender != null) {
                    buffer.add(requireNonNull(sender.element));
                }
            }
            if (!decided) {
                receivers = self.addTo(receivers);
            }
        }
        wake(sender);
        wake(decided ? self : null);
        return self;
    }

    private boolean hasRoom() {
        return overflow == Overflow.REPLACE || buffer.size() < capacity;
    }

    /** Buffers {@code element}, and gives the one that it replaces. */
    private @Nullable E store(E element) {
        E replaced = buffer.size() == capacity ? buffer.poll() : null;
        buffer.add(element);
        return replaced;
    }

    private @Nullable Party claimReceiver(E element, @Nullable Party self) {
        for (Party receiver = party(receivers), next; receiver != null; receiver = next) {
            next = party(receiver.after(receivers));
            if (pair(receiver, receiver.received(element), self, self == null ? null : self.sent())) {
                return receiver;
            }
        }
        return null;
    }

    private @Nullable Party claimSender(@Nullable Party self) {
        for (Party sender = party(senders), next; sender != null; sender = next) {
            next = party(sender.after(senders));
            if (pair(
                    sender, sender.sent(), self, self == null ? null : self.received(requireNonNull(sender.element)))) {
                return sender;
            }
        }
        return null;
    }

    /** Claims a queued party, together with {@code self} if that is given, and drops it once it waits no more. */
    private boolean pair(Party queued, @Nullable Object forQueued, @Nullable Party self, @Nullable Object forSelf) {
        boolean claimed = self == null
                ? queued.suspension.claim(forQueued)
                : self.suspension != queued.suspension
                        && Suspension.claimBoth(self.suspension, forSelf, queued.suspension, forQueued);
        if (claimed || !queued.suspension.isActive()) {
            dequeue(queued);
        }
        return claimed;
    }

    private void dequeue(Party party) {
        if (party.element == null) {
            receivers = party.removeFrom(receivers);
        } else {
            senders = party.removeFrom(senders);
        }
    }

    public boolean close(@Nullable Throwable reason, boolean discards) {
        Headroom.requireToLoad(1);
        List<Party> woken = new ArrayList<>();
        List<@Nullable E> dropped = new ArrayList<>();
        boolean wasOpen;
        synchronized (this) {
            wasOpen = !closed;
            closed = true;
            cause = wasOpen ? reason : cause;
            List<Waiter> refused = RingNode.list(receivers);
            if (discards) {
                while (!buffer.isEmpty()) {
                    dropped.add(buffer.poll());
                }
                refused.addAll(RingNode.list(senders));
            }
            for (Waiter waiter : refused) {
                Party party = requireNonNull(party(waiter));
                dequeue(party);
                if (party.refuse()) {
                    woken.add(party);
                    dropped.add(party.isAlone() ? party.element : null);
                }
            }
        }
        dropped.forEach(this::undelivered);
        woken.forEach(ChannelState::wake);
        return wasOpen;
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    public synchronized boolean isDrained() {
        return closed
                && buffer.isEmpty()
                && RingNode.list(senders).stream().noneMatch(sender -> sender.suspension.isActive());
    }

    public void undelivered(@Nullable E element) {
        Runnable action = element == null ? null : ifDropped(element);
        if (action != null) {
            Trampoline.callBack(guarded(CoroutineContext.EMPTY, action));
        }
    }

    private @Nullable Runnable ifDropped(E element) {
        Consumer<? super E> action = onUndelivered;
        return action == null ? null : () -> action.accept(element);
    }

    private Result<?> end(boolean orNull) {
        return cause != null
                ? Result.failure(cause)
                : orNull ? Result.success(null) : Result.failure(new ChannelClosedException(null));
    }

    @SuppressWarnings("unchecked") // The queues hold only this channel's parties.
    private @Nullable Party party(@Nullable Waiter waiter) {
        return (Party) waiter;
    }

    private static void wake(@Nullable Waiter waiter) {
        if (waiter != null) {
            waiter.suspension.wake();
        }
    }
}
