package dev.fermata.kotlin;

import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.Intrinsics;
import java.util.concurrent.CancellationException;
import kotlin.coroutines.CoroutineContext;
import kotlinx.coroutines.CoroutineDispatcher;
import kotlinx.coroutines.JobKt;
import org.jspecify.annotations.Nullable;

/** Runs Kotlin's tasks as turns in the context of a caller, so its dispatcher and its thread elements apply. */
final class CallersDispatcher extends CoroutineDispatcher {
    /** It has no job, since Kotlin's coroutines are cancelled by their own. */
    private final dev.fermata.core.CoroutineContext caller;

    CallersDispatcher(dev.fermata.core.CoroutineContext caller) {
        dev.fermata.core.CoroutineContext setting = caller.minusKey(Job.KEY);
        this.caller = setting.get(ContinuationInterceptor.KEY) != null ? setting : setting.plus(Dispatchers.UNCONFINED);
    }

    @Override
    public void dispatch(CoroutineContext context, Runnable task) {
        Continuation<@Nullable Void> turn = Continuation.of(caller, result -> {
            // The dispatcher has rejected it. It still runs, elsewhere, so that the function can clean up.
            if (result.exceptionOrNull() instanceof CancellationException rejection) {
                JobKt.cancel(context, rejection);
            }
            task.run();
        });
        Intrinsics.intercepted(turn).resume(null);
    }
}
