package dev.fermata;

import dev.fermata.core.AsWritten.TwinCall;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.Result;
import dev.fermata.generated.EntryPoints;
import dev.fermata.linkage.Frames;
import java.util.function.Consumer;

/** A frame that makes one call and then looks at its outcome. The runtime's tests have no processor to write theirs. */
final class Then<T> extends ContinuationImpl {
    private final TwinCall<T> call;
    private final Consumer<Result<T>> rest;
    private boolean hasCalled;

    private Then(TwinCall<T> call, Consumer<Result<T>> rest, Continuation<?> completion) {
        super(completion);
        this.call = call;
        this.rest = rest;
    }

    static <T> Block<Void, RuntimeException> block(TwinCall<T> call, Consumer<Result<T>> rest) {
        return EntryPoints.block(c -> new Then<>(call, rest, c).invokeSuspend(null));
    }

    @Override
    @SuppressWarnings("unchecked") // The call gives a T.
    protected Object invokeSuspend(Object result) {
        Result<T> outcome;
        try {
            if (!hasCalled) {
                hasCalled = true;
                result = call.call(Frames.expecting(this));
                if (result == COROUTINE_SUSPENDED) {
                    return result;
                }
            }
            outcome = Result.success((T) getOrThrow(result));
        } catch (Throwable thrown) {
            outcome = Result.failure(thrown);
        }
        rest.accept(outcome);
        return null;
    }
}
