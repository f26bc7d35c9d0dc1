package dev.fermata.internal.frames;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.Intrinsics;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A hand-written frame for {@code x = first(); try { return second(x); } finally { cleanUp(); }}. */
public final class AndThen extends ContinuationImpl {
    private final Body first;
    private final Function<@Nullable Object, Body> second;
    private final Runnable cleanUp;
    private int label;

    public AndThen(Continuation<?> completion, Body first, Function<@Nullable Object, Body> second) {
        this(completion, first, second, () -> {});
    }

    public AndThen(Continuation<?> completion, Body first, Function<@Nullable Object, Body> second, Runnable cleanUp) {
        super(completion);
        this.first = first;
        this.second = second;
        this.cleanUp = cleanUp;
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
        int resumeAt = label;
        if (resumeAt == 0) {
            label = 1;
            result = first.run(this);
            if (result == Intrinsics.COROUTINE_SUSPENDED) {
                return result;
            }
        }
        Object value = resumeAt < 2 ? getOrThrow(result) : null;
        try {
            if (resumeAt < 2) {
                label = 2;
                result = second.apply(value).run(this);
            }
            return getOrThrow(result);
        } finally {
            if (result != Intrinsics.COROUTINE_SUSPENDED) {
                cleanUp.run();
            }
        }
    }
}
