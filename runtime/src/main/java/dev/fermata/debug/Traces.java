package dev.fermata.debug;

import dev.fermata.core.CoroutineStackFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Repairs stack traces, which by themselves show generated lines and end at the dispatcher. */
public final class Traces {
    static final int MOST = 64;
    private static final StackTraceElement DIVIDER = new StackTraceElement("--- suspended callers ---", "", null, -1);

    private Traces() {}

    /** For a failure that leaves {@code code}, a frame or a body: its generated lines become the user's. */
    public static void leaves(Throwable failure, Object code) {
        // With no stack or no memory left, that work could fail and hide the error.
        if (!(failure instanceof VirtualMachineError || failure instanceof CancellationException)) {
            SourceLines.rewrite(failure, code.getClass());
        }
    }

    /** Adds the callers that wait on the heap. Only the first chain is recorded, so an exception that is thrown again and again does not grow. */
    public static void record(Throwable failure, @Nullable CoroutineStackFrame innermost) {
        // One cancellation is shared by a whole tree of jobs, and is no fault.
        if (failure instanceof CancellationException) {
            return;
        }
        List<StackTraceElement> trace = new ArrayList<>(Arrays.asList(failure.getStackTrace()));
        if (trace.contains(DIVIDER)) {
            return;
        }
        trace.add(DIVIDER);
        int before = trace.size();
        CoroutineStackFrame frame = innermost;
        for (int seen = 0; frame != null && seen < MOST; frame = frame.callerFrame(), seen++) {
            StackTraceElement location = frame.stackTraceElement();
            if (location != null) {
                trace.add(location);
            }
        }
        if (trace.size() > before) {
            failure.setStackTrace(trace.toArray(new StackTraceElement[0]));
        }
    }
}
