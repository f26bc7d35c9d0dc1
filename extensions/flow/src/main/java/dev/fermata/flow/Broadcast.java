package dev.fermata.flow;

import static dev.fermata.Coroutines.ensureActive;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.ChannelClosedException;
import dev.fermata.Mutex;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.linkage.InPlace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A hot stream: it sends each element to all who are reading its {@link #flow} at that moment, in the same order. With no
 * one reading, an element is dropped. Any thread or coroutine may use it.
 *
 * <pre>{@code
 * Broadcast<String> news = new Broadcast<>(64, WhenFull.DROP_OLDEST);
 * scope.launch(() -> news.flow().collect(System.out::println));
 * }</pre>
 *
 * @param <T> the type of the elements, which the consumers share, so that none should close them in {@link Flow#onDiscard}
 */
public final class Broadcast<T extends @Nullable Object> {
    private final int capacity;
    private final WhenFull whenFull;

    final Mutex sending = new Mutex();

    /** Tells the sender who has {@link #sending} to try again. */
    final Channel<Boolean> room = Channel.conflated();

    // Guarded by this.
    private final Set<Reader<T>> readers = new LinkedHashSet<>();
    private int fullReaders;
    private boolean isClosed;
    private @Nullable Throwable cause;

    static final class Reader<T extends @Nullable Object> {
        final Channel<Boolean> news = Channel.conflated();

        // Guarded by the broadcast.
        final Deque<Item<T>> unread = new ArrayDeque<>();
        boolean isCutOff;
    }

    /**
     * A broadcast that no one reads yet.
     *
     * @param capacity how many unread elements each consumer may have
     * @param whenFull what happens to one that has so many
     * @throws IllegalArgumentException if {@code capacity} is less than 1
     */
    public Broadcast(int capacity, WhenFull whenFull) {
        this.capacity = Limits.atLeast(1, capacity, "capacity");
        this.whenFull = requireNonNull(whenFull, "whenFull");
    }

    /**
     * The elements that are sent from the moment when a consumer first asks for one, up to {@link #close}.
     *
     * @return a flow that any number of consumers may read
     */
    public Flow<T> flow() {
        return BroadcastCoroutines.read(this);
    }

    /**
     * Sends to every consumer. It waits only under {@link WhenFull#WAIT}, and senders then take turns. If the caller is
     * cancelled first, this throws and no consumer gets the element.
     *
     * @param element the element
     * @throws ChannelClosedException if the broadcast is closed
     */
    @Suspend
    public void send(T element) {
        sending.withLock(() -> {
            ensureActive();
            while (!trySend(element)) {
                if (isClosed()) {
                    throw new ChannelClosedException(null);
                }
                room.receive();
            }
        });
    }

    /**
     * Sends to every consumer if that needs no waiting, and else to none. Plain code, such as a listener, may call it.
     *
     * @param element the element
     * @return false if the broadcast is closed, or if a consumer is full under {@link WhenFull#WAIT}
     */
    public boolean trySend(T element) {
        InPlace.requireStack();
        Item<T> item = new Item<>(element, 0);
        List<Reader<T>> woken = new ArrayList<>();
        synchronized (this) {
            if (isClosed || (whenFull == WhenFull.WAIT && fullReaders > 0)) {
                return false;
            }
            for (Reader<T> reader : readers) {
                if (reader.unread.size() == capacity && whenFull == WhenFull.DROP_OLDEST) {
                    remove(reader);
                }
                reader.isCutOff |= reader.unread.size() == capacity;
                if (!reader.isCutOff) {
                    if (reader.unread.isEmpty()) {
                        woken.add(reader);
                    }
                    reader.unread.add(item);
                    fullReaders += reader.unread.size() == capacity ? 1 : 0;
                }
            }
        }
        woken.forEach(reader -> reader.news.trySend(true));
        return true;
    }

    /**
     * How many consumers are reading now.
     *
     * @return those that have asked for an element, and have not left
     */
    public synchronized int consumers() {
        return readers.size();
    }

    /** Refuses further elements. The flow ends for each consumer once it has read what it was sent. */
    public void close() {
        end(null);
    }

    /**
     * Like {@link #close()}, but the flow fails, also for consumers that come later. Only the first closing counts.
     *
     * @param failure what each consumer gets thrown
     */
    public void close(Throwable failure) {
        end(requireNonNull(failure, "failure"));
    }

    private void end(@Nullable Throwable failure) {
        InPlace.requireStack();
        List<Reader<T>> woken;
        synchronized (this) {
            cause = isClosed ? cause : failure;
            isClosed = true;
            woken = List.copyOf(readers);
        }
        woken.forEach(reader -> reader.news.close());
        room.trySend(true);
    }

    synchronized boolean isClosed() {
        return isClosed;
    }

    @Generator
    void read(Emitter<T> out) throws Throwable {
        Reader<T> reader = join();
        try {
            boolean isOpen = true;
            while (true) {
                Item<T> item = poll(reader);
                if (item != null) {
                    room.trySend(true);
                    out.emit(item.value());
                } else if (isOpen) {
                    isOpen = reader.news.receiveOrNull() != null;
                } else {
                    throwCause();
                    return;
                }
            }
        } finally {
            leave(reader);
            room.trySend(true);
        }
    }

    synchronized Reader<T> join() {
        Reader<T> reader = new Reader<>();
        readers.add(reader);
        if (isClosed) {
            reader.news.close();
        }
        return reader;
    }

    synchronized void leave(Reader<T> reader) {
        readers.remove(reader);
        fullReaders -= reader.unread.size() == capacity ? 1 : 0;
    }

    synchronized @Nullable Item<T> poll(Reader<T> reader) {
        if (reader.unread.isEmpty() && reader.isCutOff) {
            throw new IllegalStateException("This consumer fell more than " + capacity
                    + " elements behind its Broadcast, whose policy is WhenFull.FAIL");
        }
        return remove(reader);
    }

    private @Nullable Item<T> remove(Reader<T> reader) {
        fullReaders -= reader.unread.size() == capacity ? 1 : 0;
        return reader.unread.poll();
    }

    synchronized void throwCause() throws Throwable {
        if (cause != null) {
            throw cause;
        }
    }
}
