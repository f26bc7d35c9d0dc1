package dev.fermata.internal.support;

import dev.fermata.FailureHandler;
import dev.fermata.core.CoroutineContext;
import dev.fermata.threads.Threads;

/** What becomes of an exception that has no caller to go to. */
public final class Failures {
    private Failures() {}

    public static void report(CoroutineContext context, Throwable failure) {
        if (Threads.isTimer()) {
            Threads.help(() -> report(context, failure));
            return;
        }
        FailureHandler handler = context.get(FailureHandler.KEY);
        if (handler != null) {
            try {
                handler.handle(context, failure);
                return;
            } catch (Throwable inHandler) {
                new FailureTree(failure).add(inHandler);
            }
        }
        Threads.report(failure);
    }

    /** What runs {@code code}, and reports what it throws in {@code context}. */
    public static Runnable guarded(CoroutineContext context, Runnable code) {
        return () -> guard(context, code);
    }

    /** Runs code whose failure must not stop the runtime halfway through telling others. */
    public static void guard(CoroutineContext context, Runnable code) {
        try {
            code.run();
        } catch (Throwable failure) {
            report(context, failure);
        }
    }
}
