package dev.fermata.written;

import dev.fermata.companions.Companions;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.threads.Headroom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one way into this package. Code that runs as written finds its way back through {@link Carrier#stack}. */
public final class AsWrittenMode {
    /** A constant, so that the JIT drops what it guards. */
    public static final boolean IS_ON = Boolean.getBoolean("fermata.asWritten");

    /** Plain Java that may call suspending methods. */
    @FunctionalInterface
    public interface Code {
        @Nullable
        Object run() throws Throwable;
    }

    static {
        if (IS_ON) {
            System.err.println(
                    "Fermata: as-written mode is on. Suspending methods run as written, with a thread for each"
                            + " coroutine; their state machines do not run.");
        }
    }

    private static volatile boolean mayHaveRun;

    private AsWrittenMode() {}

    /** Whether any code may have run as written without the mode, as it does behind a proxy. */
    public static boolean mayHaveRun() {
        return mayHaveRun;
    }

    /** Says that some will. */
    public static void expect() {
        if (!mayHaveRun) {
            mayHaveRun = true;
        }
    }

    /** Whether code that runs as written waits for {@code completion}, with only the runtime's own frames between. */
    public static boolean isCaller(Continuation<?> completion) {
        CoroutineStackFrame frame = completion instanceof CoroutineStackFrame first ? first : null;
        while (frame != null && !(frame instanceof WrittenFrame) && Companions.around(frame.getClass()) == null) {
            frame = WrittenFrame.callerOf(frame);
        }
        return frame instanceof WrittenFrame;
    }

    /** Runs {@code code} as a twin runs its machine: it returns, throws, or suspends and resumes {@code completion}. */
    public static @Nullable Object run(Code code, Continuation<?> completion) {
        // The driver's stack must not overflow halfway through passing the turn either.
        Headroom.require();
        expect();
        return new WrittenFrame(code, completion, false).start();
    }

    /** The frame of a generator, which has not started. */
    public static ContinuationImpl generator(Code code, Continuation<?> completion) {
        return new WrittenFrame(code, completion, true);
    }

    /**
     * Notes a loop over {@code each()}, and gives the test at its head. {@code closer} takes what the code is throwing, or null.
     */
    public static BooleanSupplier loop(BooleanSupplier hasNext, Consumer<@Nullable Throwable> closer) {
        return OpenLoops.open(hasNext, closer);
    }
}
