package dev.fermata.internal.dispatch;

import dev.fermata.Registration;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.jobs.Listener;
import dev.fermata.threads.Lane;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a cancellation into an interrupt, and a blocking call's answer to that back into the cancellation. */
public final class Interrupts {
    /** A chain of causes may be a ring. */
    private static final int MOST_CAUSES = 100;

    private Interrupts() {}

    static boolean areSentIn(CoroutineContext context) {
        return LimitedDispatcher.beneath(JobContext.dispatcherOf(context)) instanceof BlockingDispatcher;
    }

    /** Has the cancellation of the job in {@code context} interrupt this thread, until the result is disposed of. */
    public static Registration onCancellation(CoroutineContext context) {
        JobNode job = JobNode.of(context);
        if (job == null) {
            return () -> {};
        }
        Interrupter interrupter = new Interrupter();
        job.listen(interrupter);
        if (job.isCancelled()) {
            interrupter.fire();
        }
        return () -> {
            job.unlisten(interrupter);
            interrupter.disarm();
        };
    }

    /** Whether {@code thrown}, from a cancelled coroutine with {@code context}, is its answer to an interrupt. */
    public static boolean isAnswer(Throwable thrown, CoroutineContext context) {
        int left = areSentIn(context) ? MOST_CAUSES : 1;
        for (Throwable cause = thrown; cause != null && left > 0; cause = cause.getCause(), left--) {
            if (isInterruption(cause)) {
                return true;
            }
        }
        return false;
    }

    /** Whether {@code thrown} or one of its causes can mean nothing but an interrupt. */
    public static boolean isCertain(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(
                        cause -> cause instanceof InterruptedException || cause instanceof ClosedByInterruptException);
    }

    private static boolean isInterruption(Throwable thrown) {
        return thrown instanceof InterruptedException
                || thrown instanceof ClosedByInterruptException
                || thrown instanceof FileLockInterruptionException
                || (thrown instanceof SocketException && Thread.currentThread().isInterrupted())
                || (thrown instanceof InterruptedIOException && !(thrown instanceof SocketTimeoutException));
    }

    /** Its lock keeps an interrupt from landing after the coroutine has left the thread. */
    private static final class Interrupter extends Listener {
        private @Nullable Thread thread = Thread.currentThread();
        private boolean fired;

        /** An interrupt closes the channel on which the thread is blocked, which may be a user's. */
        @Override
        protected void onJobCancelled(CancellationException cause) {
            Lane.offTimer(cause, this::fire);
        }

        synchronized void fire() {
            if (thread != null && !fired) {
                fired = true;
                thread.interrupt();
            }
        }

        synchronized void disarm() {
            thread = null;
            if (fired) {
                Thread.interrupted();
            }
        }
    }
}
