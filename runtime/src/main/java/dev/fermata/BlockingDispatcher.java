package dev.fermata;

import dev.fermata.core.CoroutineContext;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The class of {@link Dispatchers#BLOCKING}. While a coroutine runs on it, cancellation interrupts the thread. */
final class BlockingDispatcher extends CoroutineDispatcher implements ThreadContextElement {
    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Threads.EXECUTOR.execute(task);
    }

    @Override
    public Registration install(CoroutineContext context) {
        JobNode job = JobNode.of(context);
        if (job == null) {
            return () -> {};
        }
        Interrupter interrupter = new Interrupter();
        job.listen(interrupter);
        CancellationException cause = job.cancellation();
        if (cause != null) {
            interrupter.onJobCancelled(cause);
        }
        return () -> {
            job.unlisten(interrupter);
            interrupter.disarm();
        };
    }

    /** Whether {@code thrown} is how a blocking call answers an interrupt. */
    static boolean isInterruption(Throwable thrown) {
        return thrown instanceof InterruptedException
                || thrown instanceof java.nio.channels.ClosedByInterruptException
                || (thrown instanceof SocketException && Thread.currentThread().isInterrupted())
                || (thrown instanceof InterruptedIOException && !(thrown instanceof SocketTimeoutException));
    }

    @Override
    public String toString() {
        return "Dispatchers.BLOCKING";
    }

    /** Its lock keeps an interrupt from landing after the coroutine has left the thread. */
    private static final class Interrupter extends Listener {
        private @Nullable Thread thread = Thread.currentThread();
        private boolean fired;

        @Override
        synchronized void onJobCancelled(CancellationException cause) {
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

    private static final class Threads {
        private static final int FIRST_WITH_VIRTUAL_THREADS = 21;
        private static final Executor EXECUTOR = create();

        private static Executor create() {
            if (Runtime.version().feature() < FIRST_WITH_VIRTUAL_THREADS) {
                return Executors.newCachedThreadPool(task -> {
                    Thread thread = new Thread(null, task, "fermata-blocking", 0, false);
                    thread.setDaemon(true);
                    return thread;
                });
            }
            try {
                return (Executor) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("This JDK should have virtual threads", e);
            }
        }
    }
}
