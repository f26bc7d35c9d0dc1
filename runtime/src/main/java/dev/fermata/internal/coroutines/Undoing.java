package dev.fermata.internal.coroutines;

import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.internal.frames.Body;
import dev.fermata.internal.jobs.JobNode;
import dev.fermata.internal.support.FailureTree;
import dev.fermata.internal.support.Failures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The frame of {@code UndoLog.run}. */
public final class Undoing extends ContinuationImpl {
    private final Deque<Body> left;
    private final FailureTree failures;

    /** It runs {@code undos} from the last to the first. */
    public Undoing(List<Body> undos, Throwable failure, Continuation<?> caller) {
        super(caller);
        this.left = new ArrayDeque<>(undos);
        this.failures = new FailureTree(failure);
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) {
        try {
            unwrap(result);
        } catch (Throwable thrown) {
            keep(thrown);
        }
        for (Body undo = left.pollLast(); undo != null; undo = left.pollLast()) {
            try {
                if (ScopeJob.nonCancellable(undo, this) == COROUTINE_SUSPENDED) {
                    return COROUTINE_SUSPENDED;
                }
            } catch (Throwable thrown) {
                keep(thrown);
            }
        }
        return null;
    }

    /** No one looks at what a cancellation suppresses, and an exception may be made to suppress nothing. */
    private void keep(Throwable thrown) {
        Throwable first = failures.first;
        if (first instanceof CancellationException && JobNode.cancellationOf(context()) != null) {
            Failures.report(context(), thrown);
        } else if (thrown != first) {
            failures.add(thrown);
            if (first.getSuppressed().length == 0) {
                Failures.report(context(), thrown);
            }
        }
    }
}
