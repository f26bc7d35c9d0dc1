package dev.fermata.test;

import dev.fermata.Coroutines;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.Intrinsics;
import dev.fermata.internal.frames.Bodies;
import dev.fermata.internal.frames.Body;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Assertions about suspending code. */
public final class SuspendAssertions {
    private SuspendAssertions() {}

    /**
     * Runs {@code body} and gives the exception that it throws. It catches the caller's own cancellation only if {@code expected} is
     * {@code CancellationException}.
     *
     * <pre>{@code
     * IOException failure = assertFails(IOException.class, () -> client.fetch(url));
     * }</pre>
     *
     * @param expected the class of the failure
     * @param body the code to run
     * @param <E> that class
     * @return the failure
     * @throws AssertionError unless that is of the class {@code expected}
     */
    @Suspend
    public static <E extends Throwable> E assertFails(Class<E> expected, SuspendRunnable<?> body) {
        return AsWritten.callTwin(c -> assertFails(expected, body, c));
    }

    /** The twin of {@link #assertFails(Class, SuspendRunnable)}. */
    public static <E extends Throwable> @Nullable Object assertFails(
            Class<E> expected, SuspendRunnable<?> body, Continuation<? super E> completion) {
        Body code = Bodies.of(body);
        String wanted = "Expected " + expected.getName();
        return new ContinuationImpl(completion) {
            private boolean started;

            @Override
            protected Object invokeSuspend(@Nullable Object result) {
                try {
                    if (started) {
                        getOrThrow(result);
                    } else {
                        started = true;
                        if (code.run(this) == Intrinsics.COROUTINE_SUSPENDED) {
                            return Intrinsics.COROUTINE_SUSPENDED;
                        }
                    }
                } catch (Throwable thrown) {
                    if (thrown instanceof CancellationException
                            && !CancellationException.class.isAssignableFrom(expected)) {
                        Coroutines.ensureActive(this); // It is an IllegalStateException too.
                    }
                    if (expected.isInstance(thrown)) {
                        return thrown;
                    }
                    throw new AssertionError(wanted + ", but got " + thrown, thrown);
                }
                throw new AssertionError(wanted + ", but nothing was thrown");
            }
        }.start();
    }
}
