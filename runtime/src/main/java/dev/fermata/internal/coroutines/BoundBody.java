package dev.fermata.internal.coroutines;

import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.frames.Body;
import dev.fermata.linkage.ThreadBinding;

/** The body of a coroutine for which this thread will wait, under the elements that frameworks give for that. */
public final class BoundBody {
    private BoundBody() {}

    public static Body of(Body body, ThreadBinding.WaitingThread thread) {
        CoroutineContext bound = ThreadBinding.ofThisThread(thread);
        return bound == CoroutineContext.EMPTY ? body : completion -> ScopeJob.withContext(bound, body, completion);
    }
}
