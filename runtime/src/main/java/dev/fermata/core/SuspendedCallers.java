package dev.fermata.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Adds the callers that wait on the heap to a stack trace, which by itself ends at the dispatcher. */
final class SuspendedCallers {
    private static final int MOST = 64;
    private static final StackTraceElement DIVIDER = new StackTraceElement("--- suspended callers ---", "", null, -1);

    private SuspendedCallers() {}

    /** Only the first chain is recorded, so an exception that is thrown again and again does not grow. */
    static void record(Throwable failure, @Nullable CoroutineStackFrame innermost) {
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
