package dev.fermata.debug;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Repairs stack traces, which by themselves show generated lines and end at the dispatcher. That can fail, as on a full
 * heap, and the trace then stays as it is: the failure that is on its way matters more.
 */
public final class Traces {
    public static final int MOST_CALLERS = 64;

    private static final StackTraceElement DIVIDER = new StackTraceElement("--- suspended callers ---", "", null, -1);

    private Traces() {}

    /** For a failure that leaves {@code code}, a frame or a body: its generated lines become the user's. */
    public static void leaves(Throwable failure, Object code) {
        // With no stack left, that work could spoil the initialisation of a class for good.
        if (!(failure instanceof VirtualMachineError || failure instanceof CancellationException)) {
            try {
                SourceLines.rewrite(failure, code.getClass());
            } catch (Throwable ignored) {
                // The trace stays as it is.
            }
        }
    }

    /** Adds the frames that wait on the heap. Only the first chain is recorded, so an exception that is thrown again and again does not grow. */
    public static <F> void addCallers(
            Throwable failure,
            @Nullable F innermost,
            Function<F, @Nullable F> callerOf,
            Function<F, @Nullable StackTraceElement> placeOf) {
        try {
            List<StackTraceElement> trace = new ArrayList<>(Arrays.asList(failure.getStackTrace()));
            if (trace.contains(DIVIDER)) {
                return;
            }
            trace.add(DIVIDER);
            int before = trace.size();
            F frame = innermost;
            for (int seen = 0; frame != null && seen < MOST_CALLERS; frame = callerOf.apply(frame), seen++) {
                StackTraceElement location = placeOf.apply(frame);
                if (location != null) {
                    trace.add(location);
                }
            }
            if (trace.size() > before) {
                failure.setStackTrace(trace.toArray(new StackTraceElement[0]));
            }
        } catch (Throwable ignored) {
            // The trace stays as it is.
        }
    }
}
