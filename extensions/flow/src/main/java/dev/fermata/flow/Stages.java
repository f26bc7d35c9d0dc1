package dev.fermata.flow;

import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.flow.internal.Plain;
import dev.fermata.flow.internal.Staged;
import dev.fermata.flow.internal.Staged.Kind;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operators that need no coroutine: those without a function, and those whose function is {@link Plain}. */
@SuppressWarnings("fermata:plain-call")
final class Stages {
    private static final Predicate<Object> STEPS = Plain.receivers(SuspendBiFunction.class, "apply", 2);

    private Stages() {}

    static boolean isPlain(SuspendBiFunction<?, ?, ?, ?> step) {
        return STEPS.test(step);
    }

    static <R extends @Nullable Object> Flow<R> of(Flow<?> upstream, Kind kind, SuspendFunction<?, ?, ?> function) {
        return new Flow<>(new Staged<R>(upstream.source, kind, () -> function));
    }

    static <T extends @Nullable Object> Flow<T> onEach(Flow<T> upstream, SuspendConsumer<? super T, ?> action) {
        SuspendFunction<T, T, RuntimeException> passing = element -> {
            Plain.<T>accept(action, element);
            return element;
        };
        return of(upstream, Kind.MAP, passing);
    }

    static <T extends @Nullable Object> Flow<T> take(Flow<T> upstream, long count) {
        return count == 0 ? Flow.of() : new Flow<>(new Staged<T>(upstream.source, Kind.UNTIL, () -> after(count - 1)));
    }

    static <T extends @Nullable Object> Flow<T> drop(Flow<T> upstream, long count) {
        return new Flow<>(new Staged<T>(upstream.source, Kind.FILTER, () -> after(count)));
    }

    /** A test that fails {@code count} times, and then passes. */
    private static SuspendFunction<@Nullable Object, Boolean, RuntimeException> after(long count) {
        long[] left = {count};
        return unused -> left[0] == 0 || left[0]-- == 0;
    }

    static <T extends @Nullable Object> Flow<T> distinctUntilChanged(Flow<T> upstream) {
        return new Flow<>(new Staged<T>(upstream.source, Kind.FILTER, Stages::changed));
    }

    private static SuspendFunction<@Nullable Object, Boolean, RuntimeException> changed() {
        @Nullable Object[] last = {new Object()};
        return element -> {
            boolean differs = !Objects.equals(last[0], element);
            if (differs) {
                last[0] = element;
            }
            return differs;
        };
    }

    /** A running total for one pass, as a function from an element to the new total. */
    static final class Total<T extends @Nullable Object, R extends @Nullable Object>
            implements SuspendFunction<T, R, Throwable> {
        private final SuspendBiFunction<? super R, ? super T, ? extends R, ?> plainStep;
        R value;

        Total(R initial, SuspendBiFunction<? super R, ? super T, ? extends R, ?> plainStep) {
            this.value = initial;
            this.plainStep = plainStep;
        }

        @Override
        public R apply(T element) throws Throwable {
            value = plainStep.apply(value, element);
            return value;
        }
    }
}
