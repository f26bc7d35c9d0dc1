package dev.fermata.threads;

import org.jspecify.annotations.Nullable;

/** A queue that stays whole when there is no memory to grow it, as {@code ArrayDeque} does not. Not thread-safe. */
public final class Fifo<E> {
    /** The length is a power of two. */
    private @Nullable Object[] ring = new Object[8];

    private int head;
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** After this, the next {@code count} calls of {@link #add} cannot fail. */
    public void makeRoom(int count) {
        while (size + count > ring.length) {
            @Nullable Object[] larger = new Object[Math.multiplyExact(2, ring.length)];
            System.arraycopy(ring, head, larger, 0, ring.length - head);
            System.arraycopy(ring, 0, larger, ring.length - head, head);
            ring = larger;
            head = 0;
        }
    }

    public void add(E element) {
        makeRoom(1);
        ring[(head + size++) & (ring.length - 1)] = element;
    }

    @SuppressWarnings("unchecked")
    public @Nullable E peek() {
        return (E) ring[head];
    }

    public @Nullable E poll() {
        E first = peek();
        if (first != null) {
            ring[head] = null;
            head = (head + 1) & (ring.length - 1);
            size--;
        }
        return first;
    }
}
