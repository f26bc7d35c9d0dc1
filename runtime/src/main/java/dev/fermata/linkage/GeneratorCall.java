package dev.fermata.linkage;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import org.jspecify.annotations.Nullable;

/** A call of a generator's twin, for an entry point that cannot know which frame the call will make. */
@FunctionalInterface
public interface GeneratorCall {
    /** Calls the twin. */
    @Nullable
    Object call(Continuation<? super @Nullable Void> completion) throws Throwable;

    /** A frame that makes {@code twin} when it is started. */
    static ContinuationImpl frame(GeneratorCall twin, Continuation<?> completion) {
        return new ContinuationImpl(completion) {
            private boolean isStarted;

            @Override
            protected @Nullable Object invokeSuspend(@Nullable Object result) throws Throwable {
                if (isStarted) {
                    return getOrThrow(result);
                }
                isStarted = true;
                return twin.call(this);
            }
        };
    }
}
