package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.Intrinsics;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The source of {@code flatMap}: one after another, the streams that a function gives for the elements of an outer one. */
public final class Flattening<T extends @Nullable Object, S, R extends @Nullable Object> extends Nesting<R> {
    final Source<T> outer;
    final SuspendFunction<? super T, ? extends S, ?> function;
    final boolean isPlain;
    final Function<S, Source<?>> sourceOf;

    public Flattening(
            Source<T> outer, SuspendFunction<? super T, ? extends S, ?> function, Function<S, Source<?>> sourceOf) {
        this.outer = outer;
        this.function = function;
        this.isPlain = Plain.isFunction(function);
        this.sourceOf = sourceOf;
    }

    @Override
    Block<?, ?> body(Outlet out) {
        return FlatteningCoroutines.flatten(this, out, false);
    }

    @Override
    @Nullable
    Object nestIn(Outlet out, boolean isTooDeep, Continuation<? super @Nullable Void> generator) throws Throwable {
        return FlatteningCoroutines.flatten(this, out, isTooDeep, generator);
    }

    @Override
    boolean isTransparent() {
        return true;
    }

    @Suspend
    void flatten(Outlet out, boolean isTooDeep) throws Throwable {
        if (isTooDeep) {
            leaveStack();
        }
        Pulling<T> cursor = new Pulling<>(outer);
        Throwable thrown = null;
        try {
            while (cursor.hasNext()) {
                T element = cursor.next();
                S stream = isPlain ? Plain.<T, S>apply(function, element) : function.apply(element);
                out.emitAll(sourceOf.apply(requireNonNull(stream, "The function of flatMap gave null")));
            }
        } catch (Throwable failure) {
            thrown = failure;
            throw failure;
        } finally {
            cursor.close(thrown);
        }
    }

    /** Goes on from the dispatcher, so that flows can be nested to any depth. */
    @Suspend
    static void leaveStack() {
        Intrinsics.<Boolean>suspendCoroutineUninterceptedOrReturn(frame -> {
            Intrinsics.intercepted(frame).resume(true);
            return Intrinsics.COROUTINE_SUSPENDED;
        });
    }
}
