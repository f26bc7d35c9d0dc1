package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.Coroutines;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An operator whose function is {@link Plain}. A run of them is one sink that applies them in a loop, so they need no
 * coroutine, and no stack however many there are.
 */
public final class Staged<T extends @Nullable Object> extends Source<T> {
    /** What the result of the function means. */
    public enum Kind {
        /** It takes the element's place. */
        MAP,
        /** Whether the element passes. */
        FILTER,
        /** Whether the element passes; if not, the flow ends. */
        WHILE,
        /** Whether the flow ends after the element, which passes. */
        UNTIL
    }

    private final Source<?> upstream;
    private final Kind kind;
    private final Supplier<SuspendFunction<?, ?, ?>> function;

    /** {@code function} is asked once for each pass, so what it gives may keep count. */
    public Staged(Source<?> upstream, Kind kind, Supplier<SuspendFunction<?, ?, ?>> function) {
        this.upstream = upstream;
        this.kind = kind;
        this.function = function;
    }

    private record Stage(
            Kind kind,
            SuspendFunction<@Nullable Object, ?, ?> function,
            @Nullable Stage next) {}

    @Override
    @SuppressWarnings("unchecked") // Each function takes what the one before gives, and the sink what the last does.
    public Pump open(Sink<? super T> sink) {
        Stage first = null;
        boolean mayEnd = false;
        Source<?> source = this;
        for (; source instanceof Staged<?> staged; source = staged.upstream) {
            first = new Stage(staged.kind, (SuspendFunction<@Nullable Object, ?, ?>) staged.function.get(), first);
            mayEnd |= staged.kind == Kind.WHILE || staged.kind == Kind.UNTIL;
        }
        Pass pass = new Pass(requireNonNull(first), (Sink<@Nullable Object>) sink);
        Pump pump = source.open(pass);
        return mayEnd ? new Ending(pump, pass) : pump;
    }

    static final class Pass extends Sink<@Nullable Object> {
        private final Stage first;
        private final Sink<@Nullable Object> sink;

        /** Whether a stage has ended the flow. */
        boolean isOver;

        /** Whether the sink stopped at the element with which it ended. */
        boolean stopsAtLast;

        private Pass(Stage first, Sink<@Nullable Object> sink) {
            super(sink.isEager);
            this.first = first;
            this.sink = sink;
        }

        @Override
        @SuppressWarnings("NullAway") // It does not see that a stage takes null.
        public boolean take(@Nullable Object given) {
            Object element = given;
            for (Stage stage = first; stage != null; stage = stage.next) {
                if (stage.kind == Kind.MAP) {
                    element = Plain.<@Nullable Object, @Nullable Object>apply(stage.function, element);
                } else if (Plain.<@Nullable Object>test(stage.function, element)) {
                    isOver |= stage.kind == Kind.UNTIL;
                } else if (stage.kind != Kind.UNTIL) {
                    isOver |= stage.kind == Kind.WHILE;
                    return !isOver;
                }
            }
            boolean goesOn = sink.take(element);
            if (isOver) {
                stopsAtLast = !goesOn;
                return false;
            }
            return goesOn;
        }
    }

    /** Closes the upstream when an element is wanted after the last. */
    static final class Ending extends Pump {
        final Pump upstream;
        final Pass pass;

        Ending(Pump upstream, Pass pass) {
            this.upstream = upstream;
            this.pass = pass;
        }

        @Suspend
        boolean runToEnd() {
            if (!pass.isOver) {
                boolean isStopped = upstream.run();
                if (!pass.isOver || pass.stopsAtLast) {
                    return isStopped;
                }
            }
            upstream.close(null);
            Coroutines.ensureActive();
            return false;
        }

        @Override
        public @Nullable Object run(Continuation<? super Boolean> completion) {
            return Staged_EndingCoroutines.runToEnd(this, completion);
        }

        @Override
        public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
            return upstream.close(thrown, completion);
        }
    }
}
