package dev.fermata.kotlin;

import dev.fermata.linkage.CarriedState;
import dev.fermata.linkage.Frames;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import kotlin.Result;
import kotlin.Unit;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlin.coroutines.intrinsics.IntrinsicsKt;
import kotlin.jvm.functions.Function1;
import kotlinx.coroutines.BuildersKt;
import kotlinx.coroutines.CoroutineStart;
import kotlinx.coroutines.GlobalScope;
import kotlinx.coroutines.Job;
import org.jspecify.annotations.Nullable;

/** One call of a Kotlin function, in a job of Kotlin's. That would drop a value that comes after a cancellation, so this keeps it. */
final class KotlinCoroutine<T extends @Nullable Object> {
    /** Completed with the job, with the cause of that if it has one. The other fields are read afterwards. */
    final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();

    boolean hasReturned;
    private @Nullable Object value;

    Job start(KotlinCalls.Call<T> call, dev.fermata.core.CoroutineContext caller) {
        Function1<Continuation<? super T>, @Nullable Object> function = continuation -> begin(call, continuation);
        Job job = BuildersKt.<T>async(
                GlobalScope.INSTANCE,
                new CallersDispatcher(caller).plus(new CallersState(CarriedState.current())),
                CoroutineStart.UNDISPATCHED,
                (scope, end) -> {
                    IntrinsicsKt.<T>createCoroutineUnintercepted(function, new Keeping(end))
                            .resumeWith(Unit.INSTANCE);
                    return IntrinsicsKt.getCOROUTINE_SUSPENDED();
                });
        job.invokeOnCompletion(cause -> {
            ended.complete(Optional.ofNullable(cause));
            return Unit.INSTANCE;
        });
        return job;
    }

    @SuppressWarnings("unchecked") // A continuation only takes values.
    private @Nullable Object begin(KotlinCalls.Call<T> call, Continuation<? super T> continuation) {
        try {
            return call.start((Continuation<T>) continuation);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The function gave a T.
    T value() {
        return (T) value;
    }

    private final class Keeping implements Continuation<T> {
        private final Continuation<? super T> end;

        Keeping(Continuation<? super T> end) {
            this.end = end;
        }

        @Override
        public CoroutineContext getContext() {
            return end.getContext();
        }

        @Override
        public void resumeWith(Object result) {
            hasReturned = !(result instanceof Result.Failure);
            value = result;
            end.resumeWith(result);
        }
    }
}
