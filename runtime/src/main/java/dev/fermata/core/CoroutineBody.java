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

    /** Runs the computation in {@linkplain AsWritten as-written mode}. An entry point calls its method here. */
    protected @Nullable Object asWritten() throws Throwable {
        return AsWritten.<T>callTwin(this::get);
    }
}
