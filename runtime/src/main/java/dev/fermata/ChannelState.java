package dev.fermata;

import static java.util.Objects.requireNonNull;

import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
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
 * A waiter that was cancelled, or whose {@code select} chose otherwise, cannot be claimed and is dropped when met.
 */
final class ChannelState<E> {
    private final int capacity;
    private final boolean conflates;
    private final Consumer<? super E> onUndelivered;

    private final Queue<E> buffer = new ArrayDeque<>();
    private final Map<Waiter, E> senders = new LinkedHashMap<>();

    /** For each receiver, whether it takes null for the end. */
    private final Map<Waiter, Boolean> receivers = new LinkedHashMap<>();

    private boolean closed;
    private @Nullable Throwable cause;

    ChannelState(int capacity, boolean conflates, Consumer<? super E> onUndelivered) {
        this.capacity = capacity;
        this.conflates = conflates;
        this.onUndelivered = onUndelivered;
    }

    /** Sends now if it can, and tells whether it did. If {@code self} is given, it is queued or gets the outcome. */
    boolean send(E element, @Nullable Waiter self) {
        Waiter receiver = null;
        E dropped = null;
        boolean sent = false;
        boolean decided;
        synchronized (this) {
            if (closed) {
                decided = self != null && self.claim(Result.failure(new ChannelClosedException(cause)), null);
                dropped = decided && requireNonNull(self).isAlone() ? element : null;
            } else {
                receiver = claimReceiver(element, self);
                if (receiver != null) {
                    sent = true;
                } else if (buffer.size() < capacity || conflates) {
                    sent = self == null || self.claim(Result.success(null), null);
                    if (sent) {
                        dropped = conflates ? buffer.poll() : null;
                        buffer.add(element);
                    }
                } else if (self != null) {
                    senders.put(self, element);
                }
                decided = sent;
            }
        }
        if (dropped != null) {
            undelivered(dropped);
        }
        wake(receiver);
        wake(decided ? self : null);
        return sent;
    }

    /** Takes an element now if it can. If {@code self} is given, it is queued or gets the outcome. */
    @Nullable
    E receive(@Nullable Waiter self, boolean orNull) {
        E element;
        Map.Entry<Waiter, E> sender = null;
        boolean decided;
        synchronized (this) {
            element = buffer.peek();
            if (element == null) {
                sender = claimSender(self);
                element = sender == null ? null : sender.getValue();
            } else if (self == null || self.claim(Result.success(element), ifDropped(element))) {
                buffer.remove();
                sender = claimSender(null);
                if (sender != null) {
                    buffer.add(sender.getValue());
                }
            } else {
                element = null;
            }
            decided = element != null || (closed && self != null && self.claim(end(orNull), null));
            if (!decided && self != null) {
                receivers.put(self, orNull);
            }
        }
        wake(sender == null ? null : sender.getKey());
        wake(decided ? self : null);
        return element;
    }

    private @Nullable Waiter claimReceiver(E element, @Nullable Waiter self) {
        for (Iterator<Waiter> waiting = receivers.keySet().iterator();
                waiting.hasNext() && (self == null || self.isActive()); ) {
            Waiter receiver = waiting.next();
            if (self != null && self.sharesSuspensionWith(receiver)) {
                continue;
            }
            boolean claimed = self == null
                    ? receiver.claim(Result.success(element), ifDropped(element))
                    : Waiter.claimBoth(self, receiver, element, ifDropped(element));
            if (!receiver.isActive()) {
                waiting.remove();
            }
            if (claimed) {
                return receiver;
            }
        }
        return null;
    }

    private Map.@Nullable Entry<Waiter, E> claimSender(@Nullable Waiter self) {
        for (Iterator<Map.Entry<Waiter, E>> waiting = senders.entrySet().iterator();
                waiting.hasNext() && (self == null || self.isActive()); ) {
            Map.Entry<Waiter, E> next = waiting.next();
            Waiter sender = next.getKey();
            E element = next.getValue();
            if (self != null && self.sharesSuspensionWith(sender)) {
                continue;
            }
            boolean claimed =
                    self == null ? sender.claimSent() : Waiter.claimBoth(sender, self, element, ifDropped(element));
            if (!sender.isActive()) {
                waiting.remove();
            }
            if (claimed) {
                return Map.entry(sender, element);
            }
        }
        return null;
    }

    boolean close(@Nullable Throwable reason, boolean discards) {
        List<Waiter> woken = new ArrayList<>();
        List<E> dropped = new ArrayList<>();
        boolean wasOpen;
        synchronized (this) {
            wasOpen = !closed;
            closed = true;
            cause = wasOpen ? reason : cause;
            receivers.forEach((receiver, orNull) -> {
                if (receiver.claim(end(orNull), null)) {
                    woken.add(receiver);
                }
            });
            receivers.clear();
            if (discards) {
                dropped.addAll(buffer);
                buffer.clear();
                senders.forEach((sender, element) -> {
                    if (sender.claim(Result.failure(new ChannelClosedException(cause)), null)) {
                        woken.add(sender);
                        dropped.addAll(sender.isAlone() ? List.of(element) : List.of());
                    }
                });
                senders.clear();
            }
        }
        dropped.forEach(this::undelivered);
        woken.forEach(Waiter::wake);
        return wasOpen;
    }

    synchronized void forget(Waiter waiter) {
        senders.remove(waiter);
        receivers.remove(waiter);
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized boolean isDrained() {
        return closed && buffer.isEmpty() && senders.keySet().stream().noneMatch(Waiter::isActive);
    }

    void undelivered(E element) {
        Failures.guard(CoroutineContext.EMPTY, ifDropped(element));
    }

    private Runnable ifDropped(E element) {
        return () -> onUndelivered.accept(element);
    }

    private Result<?> end(boolean orNull) {
        return cause != null
                ? Result.failure(cause)
                : orNull ? Result.success(null) : Result.failure(new ChannelClosedException(null));
    }

    private static void wake(@Nullable Waiter waiter) {
        if (waiter != null) {
            waiter.wake();
        }
    }
}
