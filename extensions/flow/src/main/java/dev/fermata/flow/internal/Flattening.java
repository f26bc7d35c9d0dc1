package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.Intrinsics;
import dev.fermata.linkage.Cursor;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.InPlace;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads, one after another, the streams that a function gives for the elements of an outer one. */
public final class Flattening<T extends @Nullable Object, S, R extends @Nullable Object> extends Cursor<R> {
    final Cursor<T> outer;
    final SuspendFunction<? super T, ? extends S, ?> function;
    final boolean isPlain;
    final Function<S, Cursor<? extends R>> opener;

    @Nullable
    Cursor<? extends R> inner;

    private final InPlace inPlace = new InPlace();

    public Flattening(
            Cursor<T> outer,
            SuspendFunction<? super T, ? extends S, ?> function,
            boolean isPlain,
            Function<S, Cursor<? extends R>> opener) {
        this.outer = outer;
        this.function = function;
        this.isPlain = isPlain;
        this.opener = opener;
    }

    /** Goes on from the dispatcher, so that flows can be nested to any depth. Unlike {@code yieldNow}, this also works after a cancellation. */
    @Suspend
    static void leaveStack() {
        Intrinsics.<Boolean>suspendCoroutineUninterceptedOrReturn(frame -> {
            Intrinsics.intercepted(frame).resume(true);
            return Intrinsics.COROUTINE_SUSPENDED;
        });
    }

    @Suspend
    boolean advance(boolean isTooDeep) throws Throwable {
        if (isTooDeep) {
            leaveStack();
        }
        while (inner == null || !inner.hasNext()) {
            inner = null;
            if (!outer.hasNext()) {
                return false;
            }
            T element = outer.next();
            S stream = isPlain ? Plain.<T, S>apply(function, element) : function.apply(element);
            inner = opener.apply(requireNonNull(stream, "The function of flatMap gave null"));
        }
        return true;
    }

    @Suspend
    void closeBoth(@Nullable Throwable thrown, boolean isTooDeep) {
        if (isTooDeep) {
            leaveStack();
        }
        Throwable first = thrown;
        try {
            if (inner != null) {
                inner.close(thrown);
            }
        } catch (Throwable failure) {
            first = failure;
            throw failure;
        } finally {
            outer.close(first);
        }
    }

    @Override
    public @Nullable Object hasNext(Continuation<? super Boolean> completion) {
        Runnable ascent = inPlace.descend();
        try {
            return FlatteningCoroutines.advance(this, ascent == null, completion);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        } finally {
            if (ascent != null) {
                ascent.run();
            }
        }
    }

    @Override
    public R next() {
        return requireNonNull(inner).next();
    }

    @Override
    @SuppressWarnings("NullAway") // A twin does not repeat the annotations of its method.
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        Runnable ascent = inPlace.descend();
        try {
            return FlatteningCoroutines.closeBoth(this, thrown, ascent == null, completion);
        } finally {
            if (ascent != null) {
                ascent.run();
            }
        }
    }
}
