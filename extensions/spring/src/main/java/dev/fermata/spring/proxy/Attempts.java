package dev.fermata.spring.proxy;

import dev.fermata.Dispatchers;
import dev.fermata.Registration;
import dev.fermata.core.CoroutineContext;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The attempts of one {@code @Retryable} call. Cancellation ends them: an attempt that it ends passes for a success, so that it is
 * neither repeated nor recovered from, and a pause is interrupted.
 */
final class Attempts implements Segment.Rest {
    private final CoroutineContext caller;
    private final Segment.Rest attempt;
    private Registration pause = () -> {};
    private boolean mayBePausing;
    private @Nullable Throwable last;

    Attempts(CoroutineContext caller, Segment.Rest attempt) {
        this.caller = caller;
        this.attempt = attempt;
    }

    @Override
    public @Nullable Object proceed(@Nullable Object[] arguments) throws Throwable {
        pause.dispose();
        pause = () -> {};
        mayBePausing = false;
        try {
            return attempt.proceed(arguments);
        } catch (Throwable thrown) {
            if (BlockingAdvice.isCancelled(caller)) {
                last = thrown;
                return null;
            }
            pause = Dispatchers.interruptOnCancellation(caller);
            mayBePausing = true;
            throw thrown;
        }
    }

    /** {@code retrying} ends in this. */
    @Nullable
    Object makeBy(Segment retrying) throws Throwable {
        Object result;
        try {
            result = retrying.proceed();
        } catch (Throwable thrown) {
            if (mayBePausing && BlockingAdvice.isCancelled(caller)) {
                throw new CancellationException("The call was cancelled between two attempts");
            }
            throw thrown;
        } finally {
            pause.dispose();
        }
        if (last != null) {
            throw last;
        }
        return result;
    }
}
