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
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable ignored) {
            // The JVM ignores this too, and there is no one left to tell.
        }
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
