package dev.fermata.generated;

import dev.fermata.SuspendRunnable;
import dev.fermata.core.AsWritten.TwinCall;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.Link;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A step that runs beside others, or an undo. Its frame shows in traces and dumps as the method that it waits for. */
public final class StepCall<T extends @Nullable Object> extends RunnableLambda<Throwable> {
    private final Link link;
    private final String method;
    private final int line;
    private final TwinCall<@Nullable Object> twin;
    private final Consumer<T> then;

    private StepCall(Link link, String method, int line, TwinCall<@Nullable Object> twin, Consumer<T> then) {
        this.link = link;
        this.method = method;
        this.line = line;
        this.twin = twin;
        this.then = then;
    }

    /** Calls {@code twin}, that of the method which is declared at {@code line}, and drops its result. */
    public static SuspendRunnable<Throwable> of(Link link, String method, int line, TwinCall<@Nullable Object> twin) {
        return new StepCall<@Nullable Object>(link, method, line, twin, unused -> {});
    }

    /** The same, but {@code then} takes the result. No cancellation can come between the two. */
    public static <T extends @Nullable Object> SuspendRunnable<Throwable> of(
            Link link, String method, int line, TwinCall<@Nullable Object> twin, Consumer<T> then) {
        return new StepCall<>(link, method, line, twin, then);
    }

    @Override
    public @Nullable Object invokeLambda(Continuation<@Nullable Object> completion) {
        return new Frame(completion).start();
    }

    private final class Frame extends ContinuationImpl {
        private boolean isStarted;

        Frame(Continuation<?> completion) {
            super(completion);
        }

        @Override
        protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
            if (!isStarted) {
                isStarted = true;
                result = twin.call(this);
                if (result == COROUTINE_SUSPENDED) {
                    return result;
                }
            }
            then.accept(Frames.<T>typed(unwrap(result)));
            return null;
        }

        @Override
        public @Nullable StackTraceElement stackTraceElement() {
            return link.location(method, line);
        }
    }
}
