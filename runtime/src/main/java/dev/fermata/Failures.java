package dev.fermata;

import dev.fermata.core.CoroutineContext;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** What becomes of an exception that has no caller to go to. */
final class Failures {
    private Failures() {}

    static void report(CoroutineContext context, Throwable failure) {
        FailureHandler handler = context.get(FailureHandler.KEY);
        if (handler != null) {
            try {
                handler.handle(context, failure);
                return;
            } catch (Throwable inHandler) {
                attach(failure, inHandler);
            }
        }
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable ignored) {
            // The JVM ignores this too, and there is no one left to tell.
        }
    }

    /** Runs a user's callback, whose failure must not stop the runtime halfway through telling others. */
    static void guard(CoroutineContext context, Runnable callback) {
        try {
            callback.run();
        } catch (Throwable failure) {
            report(context, failure);
        }
    }

    static void attach(Throwable first, Throwable later) {
        if (first != later && !Arrays.asList(first.getSuppressed()).contains(later)) {
            first.addSuppressed(later);
        }
    }

    static CancellationException cancellation(String message, @Nullable Throwable cause) {
        CancellationException cancellation = new CancellationException(message);
        cancellation.initCause(cause);
        return cancellation;
    }
}
