package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/** A computation that has not started, and can start any number of times. */
public abstract class CoroutineBody<T extends @Nullable Object> {
    /** For subclasses. */
    protected CoroutineBody() {}

    /**
     * Runs the computation. Like any twin it returns the result, throws, or suspends and resumes {@code completion}.
     */
    public abstract @Nullable Object get(Continuation<? super T> completion) throws Throwable;
}
