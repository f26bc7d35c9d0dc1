package dev.fermata.debug;

import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Result;
import dev.fermata.threads.Headroom;
import dev.fermata.threads.Strand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a method or lambda as written, which the rest of the runtime takes for a frame. The code runs on a
 * {@link Strand}. Each twin that it calls runs here, on the dispatcher's thread, so that all else works as for a machine.
 */
public final class WrittenFrame extends ContinuationImpl {
    /** Plain Java that may call suspending methods. */
    @FunctionalInterface
    public interface Code {
        @Nullable
        Object run() throws Throwable;
    }

    /** What the code asks of its frame; {@code callers} are its own methods, innermost first. */
    private record Request(AsWritten.TwinCall<@Nullable Object> twin, List<StackTraceElement> callers) {}

    /** Unwinds a strand that nothing can resume. */
    static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;

        Abandoned() {
            super("Nothing can resume this coroutine", null, false, false);
        }
    }

    /** How far up the callers a frame looks for a stack to borrow. */
    private static final int FURTHEST_LENDER = 1_000;

    private static final ThreadLocal<Boolean> IS_GENERATOR = ThreadLocal.withInitial(() -> false);

    private final Strand strand;
    private final @Nullable WrittenFrame lender;
    private @Nullable Code unstarted;
    private boolean hasLent;

    private WrittenFrame(Code code, Continuation<?> completion) {
        super(completion);
        this.unstarted = () -> OpenLoops.around(code);
        this.lender = lenderOf(completion);
        this.strand = lender != null ? lender.strand : new Strand(WrittenFrame::live);
    }

    /** Runs {@code code} as a twin runs its machine: it returns, throws, or suspends and resumes {@code completion}. */
    public static @Nullable Object run(Code code, Continuation<?> completion) {
        // The driver's stack must not overflow halfway through a hand-over either.
        Headroom.require();
        return new WrittenFrame(code, completion).start();
    }

    /** The frame of a generator, which has not started. It is the only one, so that it is garbage when its iterator is. */
    public static ContinuationImpl generator(Code code, Continuation<?> completion) {
        Code marked = () -> {
            IS_GENERATOR.set(true);
            return code.run();
        };
        return new WrittenFrame(marked, completion);
    }

    /** A scope's lambda runs on the stack of the code that waits for it, where a debugger shows it as an ordinary call. */
    private static @Nullable WrittenFrame lenderOf(Continuation<?> completion) {
        CoroutineStackFrame frame = completion instanceof CoroutineStackFrame first ? first : null;
        for (int seen = 0; frame != null && seen < FURTHEST_LENDER; frame = frame.callerFrame(), seen++) {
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
        Object first = code != null ? code : outcomeOf(() -> unwrap(result));
        return Strand.apart(() -> drive(first));
    }

    private @Nullable Object drive(Object first) {
        Object answer = strand.send(first);
        while (answer instanceof Request request) {
            Result<?> outcome = outcomeOf(() -> request.twin().call(Caller.chain(request.callers(), this)));
            if (outcome.getOrNull() == COROUTINE_SUSPENDED) {
                return COROUTINE_SUSPENDED;
            }
            answer = strand.send(outcome);
        }
        if (lender != null) {
            lender.hasLent = false;
            strand.expect(lender);
        }
        return ((Result<?>) answer).getOrThrow();
    }

    private static Result<?> outcomeOf(Code code) {
        try {
            return Result.<@Nullable Object>success(code.run());
        } catch (Throwable thrown) {
            return Result.failure(thrown);
        }
    }

    private static void live(Strand strand) {
        if (strand.take() instanceof Code code) {
            strand.answer(outcomeOf(code), true);
        }
    }

    /** On a strand: has its frame call {@code twin}, and waits for the outcome. Meanwhile it runs the code that borrows it. */
    public static @Nullable Object call(Strand strand, AsWritten.TwinCall<@Nullable Object> twin) {
        List<StackTraceElement> callers = IS_GENERATOR.get() ? List.of() : Caller.onThisStack();
        // An overflow halfway through the hand-over would leave two threads running.
        Headroom.require();
        strand.answer(new Request(twin, callers), false);
        Object message = strand.take();
        for (; message instanceof Code borrower; message = strand.take()) {
            strand.answer(outcomeOf(borrower), false);
        }
        if (message == null) {
            throw new Abandoned();
        }
        return ((Result<?>) message).getOrThrow();
    }
}
