package dev.fermata.internal.coroutines;

import dev.fermata.CoroutineStart;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.frames.AndThen;
import dev.fermata.internal.frames.Body;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs bodies side by side in a scope of their own. */
public final class Together {
    private Together() {}

    /** It awaits them, since a scope alone would pass over one that was cancelled by itself. */
    public static @Nullable Object run(List<Body> bodies, Continuation<?> caller) {
        return ScopeJob.scope(
                false,
                scope -> completion -> {
                    List<Task<?, ?>> tasks = new ArrayList<>();
                    for (Body body : bodies) {
                        tasks.add(Task.child(scope, CoroutineContext.EMPTY, CoroutineStart.DEFAULT, body, true));
                    }
                    return new AndThen(completion, frame -> AwaitAll.run(tasks, frame), values -> frame -> null)
                            .start();
                },
                caller);
    }
}
