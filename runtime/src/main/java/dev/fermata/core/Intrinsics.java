package dev.fermata.core;

import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The lowest level of the protocol. Nothing here guards against a second resume or a resume on the wrong thread. */
public final class Intrinsics {
    private enum Marker {
        COROUTINE_SUSPENDED
    }

    /** What a twin returns when it will resume its continuation later. */
    public static final Object COROUTINE_SUSPENDED = Marker.COROUTINE_SUSPENDED;

    private Intrinsics() {}

    /**
     * Makes a coroutine that has not started, and has no job of its own. {@code startCoroutine} is the usual way to start one.
     *
     * @param body what it runs
     * @param completion gives the context and gets the outcome
     * @param <T> the type of the result
     * @return a continuation that starts the body on the thread that resumes it
     */
    @SuppressWarnings("unchecked") // The frame ignores the value with which it is started.
    public static <T extends @Nullable Object> Continuation<@Nullable Void> createCoroutineUnintercepted(
            CoroutineBody<? extends T> body, Continuation<? super T> completion) {
        Continuation<?> frame = new FirstFrame(requireNonNull(body, "body"), requireNonNull(completion, "completion"));
        return (Continuation<@Nullable Void>) CarryingFrame.carrying(frame);
    }

    /**
     * Makes a continuation go on on its own dispatcher, whichever thread resumes it.
     *
     * @param continuation the bare continuation
     * @param <T> the type of the value that it waits for
     * @return what the interceptor of its context makes of it; without an interceptor, one that goes on in place
     */
    @SuppressWarnings("unchecked") // A frame accepts any value.
    public static <T extends @Nullable Object> Continuation<T> intercepted(Continuation<T> continuation) {
        // A tail call hands a primitive whatever continuation its caller got. A frame around it pairs the
        // interception with a release.
        ContinuationImpl frame = continuation instanceof ContinuationImpl own ? own : new RelayFrame(continuation);
        return (Continuation<T>) frame.intercepted();
    }

    /**
     * Hands {@code block} the caller's own continuation, and runs it at once, on the dispatcher's thread. Cancellation has
     * no effect on it. Prefer {@code suspendCoroutine}, which guards against a second resume and keeps the caller on its
     * dispatcher.
     *
     * <pre>{@code
     * String line = Intrinsics.suspendCoroutineUninterceptedOrReturn(caller -> {
     *     console.readLine(Intrinsics.intercepted(caller)::resume);
     *     return Intrinsics.COROUTINE_SUSPENDED;
     * });
     * }</pre>
     *
     * @param block returns the result, or else returns {@link #COROUTINE_SUSPENDED} and has the continuation resumed exactly once
     * @param <T> the type of the result
     * @return that result
     */
    @Suspend
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public static <T extends @Nullable Object> T suspendCoroutineUninterceptedOrReturn(
            Function<? super Continuation<T>, ? extends @Nullable Object> block) {
        return AsWritten.callTwin(c -> suspendCoroutineUninterceptedOrReturn(block, c));
    }

    /** The twin of {@link #suspendCoroutineUninterceptedOrReturn(Function)}. */
    @SuppressWarnings("unchecked") // A continuation only consumes.
    public static <T extends @Nullable Object> @Nullable Object suspendCoroutineUninterceptedOrReturn(
            Function<? super Continuation<T>, ? extends @Nullable Object> block, Continuation<? super T> completion) {
        return block.apply((Continuation<T>) CarryingFrame.carrying(completion));
    }

    private static final class RelayFrame extends ContinuationImpl {
        RelayFrame(Continuation<?> completion) {
            super(completion);
        }

        @Override
        protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
            return getOrThrow(result);
        }
    }

    private static final class FirstFrame extends ContinuationImpl {
        private @Nullable CoroutineBody<?> body;

        FirstFrame(CoroutineBody<?> body, Continuation<?> completion) {
            super(completion);
            this.body = body;
        }

        @Override
        protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
            CoroutineBody<?> unstarted = body;
            body = null;
            Object value = getOrThrow(result);
            if (unstarted == null) {
                return value;
            }
            return unstarted.start(this);
        }
    }
}
