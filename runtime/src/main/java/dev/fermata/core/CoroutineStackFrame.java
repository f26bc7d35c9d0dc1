package dev.fermata.core;

import org.jspecify.annotations.Nullable;

/** One entry in the chain of suspended callers, for debugging. */
public interface CoroutineStackFrame {
    /**
     * The frame that waits for this one.
     *
     * @return that frame, or null at the end of the chain
     */
    @Nullable
    CoroutineStackFrame callerFrame();

    /**
     * Where in the user's source this frame waits.
     *
     * @return that place, or null if the frame has no source
     */
    @Nullable
    StackTraceElement stackTraceElement();
}
