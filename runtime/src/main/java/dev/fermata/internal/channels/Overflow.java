package dev.fermata.internal.channels;

/** What becomes of an element for which a channel has no room. */
public enum Overflow {
    /** A send waits, and one that cannot is refused. */
    WAIT,
    /** It replaces the oldest. */
    REPLACE,
    /** A send waits, and one that cannot closes the channel with a failure. */
    FAIL
}
