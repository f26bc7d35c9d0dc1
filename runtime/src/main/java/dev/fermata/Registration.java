package dev.fermata;

/** A listener or timer that can be taken back. */
@FunctionalInterface
public interface Registration {
    /** Takes it back and frees what it holds. This does nothing if it has run or was taken back before. */
    void dispose();
}
