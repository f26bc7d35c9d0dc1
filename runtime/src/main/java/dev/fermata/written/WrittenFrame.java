package dev.fermata.written;

import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Result;
import dev.fermata.threads.Carrier;
import dev.fermata.written.AsWrittenMode.Code;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/**
 * One run of a method or lambda as written, which the rest of the runtime takes for a frame. The code runs on a
 * {@link Strand}. Each twin that it calls runs here, on the dispatcher's thread, so that all else works as for a machine.
 */
final class WrittenFrame extends ContinuationImpl {
    /** How far up the callers a frame looks for a stack to borrow. */
    private static final int FURTHEST_LENDER = 1_000;

    private final Strand strand;
    private final @Nullable WrittenFrame lender;
    private @Nullable Code unstarted;
    private boolean hasLent;
    private @Nullable Throwable lastFailure;

    WrittenFrame(Code code, Continuation<?> completion, boolean isGenerator) {
        super(completion);
        this.unstarted = () -> OpenLoops.around(code);
        this.lender = lenderOf(completion);
        this.strand = lender != null ? lender.strand : new Strand(isGenerator);
    }

    /** Null unless {@code frame} is a call or a scope. Any other leads to a coroutine of its own, which needs its stack. */
    static @Nullable CoroutineStackFrame callerOf(CoroutineStackFrame frame) {
        return frame instanceof ContinuationImpl || frame instanceof CoroutineContext.Element
                ? frame.callerFrame()
                : null;
    }

    /** A scope's lambda runs on the stack of the code that waits for it, where a debugger shows it as an ordinary call. */
    private static @Nullable WrittenFrame lenderOf(Continuation<?> completion) {
        CoroutineStackFrame frame = completion instanceof CoroutineStackFrame first ? first : null;
        for (int seen = 0; frame != null && seen < FURTHEST_LENDER; frame = callerOf(frame), seen++) {
            if (frame instanceof WrittenFrame waiting) {
                boolean isFree = !waiting.hasLent;
                waiting.hasLent = true;
                return isFree ? waiting : null;
            }
        }
        return null;
    }

    @Override
    protected @Nullable Object invokeSuspend(@Nullable Object result) {
        Code code = unstarted;
        unstarted = null;
        strand.expect(this);
        Object first = code != null ? code : Strand.outcomeOf(() -> unwrap(result));
        // This may itself be called from code that runs as written, whose stack the twins below must not use.
        Carrier carrier = Carrier.current();
        Carrier.OwnStack outer = carrier.stack;
        try {
            return drive(first);
        } finally {
            carrier.stack = outer;
        }
    }

    private @Nullable Object drive(Object first) {
        Object answer = send(first);
        while (answer instanceof Strand.Request request) {
            Result<?> outcome = Strand.outcomeOf(() -> request.twin().call(continuationOf(request)));
            if (outcome.getOrNull() == COROUTINE_SUSPENDED) {
                return COROUTINE_SUSPENDED;
            }
            answer = send(outcome);
        }
        if (lender != null) {
            lender.hasLent = false;
            strand.expect(lender);
        }
        Result<?> end = (Result<?>) answer;
        // A JDK proxy wraps a checked exception that came from a future or a child, since the method does not declare
        // it.
        if (end.exceptionOrNull() instanceof UndeclaredThrowableException wrapper
                && lastFailure != null
                && wrapper.getCause() == lastFailure) {
            end = Result.failure(lastFailure);
        }
        return end.getOrThrow();
    }

    private Object send(Object message) {
        if (message instanceof Result<?> outcome && !outcome.isSuccess()) {
            lastFailure = outcome.exceptionOrNull();
        }
        return strand.send(message);
    }

    /** A generator's only frame is this one, so that it is garbage when its iterator is. */
    private Continuation<@Nullable Object> continuationOf(Strand.Request request) {
        return strand.isGenerator ? this : CarryingFrame.carrying(WaitingMethod.chain(request.callers(), this));
    }
}
