package dev.fermata.flow;

/** What a {@link Broadcast} or a {@linkplain Flow#fromCallback callback} does when a consumer is so far behind that its buffer is full. */
public enum WhenFull {
    /** The sender waits, so the slowest consumer sets the pace for all, and none misses an element. */
    WAIT,
    /** That consumer misses its oldest unread element. */
    DROP_OLDEST,
    /** That consumer gets what it has buffered, and then an {@code IllegalStateException}. The others go on. */
    FAIL
}
