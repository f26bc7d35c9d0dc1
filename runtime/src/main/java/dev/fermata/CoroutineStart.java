package dev.fermata;

/** When the body of a new coroutine begins. */
public enum CoroutineStart {
    /** It is dispatched at once. If it is cancelled before its turn, it never runs. */
    DEFAULT,
    /** On {@code start}, {@code join}, {@code await} or {@code asFuture}. If its scope ends first, it is cancelled. */
    LAZY,
    /** It runs on the caller's thread up to its first suspension, even if it is cancelled already. */
    UNDISPATCHED
}
