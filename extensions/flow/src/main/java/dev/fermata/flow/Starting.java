package dev.fermata.flow;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Suspend;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A suspending function made of a plain one that gives a call. */
final class Starting<T extends @Nullable Object, R extends @Nullable Object>
        implements SuspendFunction<T, R, Throwable> {
    final Function<? super T, ? extends Block<? extends R, ?>> function;

    Starting(Function<? super T, ? extends Block<? extends R, ?>> function) {
        this.function = requireNonNull(function, "function");
    }

    @Override
    @Suspend
    public R apply(T argument) throws Throwable {
        return function.apply(argument).get();
    }
}
