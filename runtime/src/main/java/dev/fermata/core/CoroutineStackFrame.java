package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/** One entry in the chain of suspended callers, for debugging. */
public interface CoroutineStackFrame {
    /** The frame that waits for this one, or null. */
    @Nullable
    CoroutineStackFrame callerFrame();

    /** Where in the user's source this frame waits, or null if it has no source. */
    @Nullable
    StackTraceElement stackTraceElement();
}
