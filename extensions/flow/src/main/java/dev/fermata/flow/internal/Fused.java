package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Cursor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of {@code map} and {@code filter} whose functions are {@link Plain}. One cursor applies them all. */
public final class Fused<T extends @Nullable Object> implements Source<T> {
    private final Source<?> upstream;
    private final Step[] steps;

    record Step(SuspendFunction<@Nullable Object, ?, ?> function, boolean filters) {}

    private Fused(Source<?> upstream, Step[] steps) {
        this.upstream = upstream;
        this.steps = steps;
    }

    /** {@code function} must take the elements of {@code upstream}, and give a {@code T} or, if it filters, a boolean. */
    @SuppressWarnings("unchecked")
    public static <T extends @Nullable Object> Source<T> of(
            Source<?> upstream, SuspendFunction<?, ?, ?> function, boolean filters) {
        Step step = new Step((SuspendFunction<@Nullable Object, ?, ?>) function, filters);
        if (!(upstream instanceof Fused<?> earlier)) {
            return new Fused<>(upstream, new Step[] {step});
        }
        Step[] steps = Arrays.copyOf(earlier.steps, earlier.steps.length + 1);
        steps[earlier.steps.length] = step;
        return new Fused<>(earlier.upstream, steps);
    }

    @Override
    public Cursor<T> open() {
        return new Pass<>(upstream.open(), steps);
    }

    static final class Pass<T extends @Nullable Object> extends Cursor<T> {
        final Cursor<?> upstream;
        private final Step[] steps;
        private @Nullable Object element;

        Pass(Cursor<?> upstream, Step[] steps) {
            this.upstream = upstream;
            this.steps = steps;
        }

        @Suspend
        boolean advance() {
            while (upstream.hasNext()) {
                if (passes(upstream.next())) {
                    return true;
                }
            }
            return false;
        }

        @SuppressWarnings("NullAway") // It does not see that a step takes null.
        boolean passes(@Nullable Object taken) {
            Object value = taken;
            for (Step step : steps) {
                Object result = Plain.<@Nullable Object, @Nullable Object>apply(step.function, value);
                if (!step.filters) {
                    value = result;
                } else if (!(Boolean) requireNonNull(result, "A filter gave null")) {
                    return false;
                }
            }
            element = value;
            return true;
        }

        @Override
        public @Nullable Object hasNext(Continuation<? super Boolean> completion) {
            return Fused_PassCoroutines.advance(this, completion);
        }

        @Override
        @SuppressWarnings({"unchecked", "NullAway"}) // The last map gave a T.
        public T next() {
            T taken = (T) element;
            element = null;
            return taken;
        }

        @Override
        public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
            return upstream.close(thrown, completion);
        }
    }
}
