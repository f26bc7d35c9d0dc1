package dev.fermata.written;

import dev.fermata.core.MissingStateMachineError;
import dev.fermata.core.Result;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The loops over {@code each()} that one run of code as written has begun. Java's for-each does not say when it is left
 * early, so such a loop is closed once that is certain: when a loop around it goes on, or when the code ends.
 */
final class OpenLoops {
    private static final ThreadLocal<@Nullable OpenLoops> CURRENT = new ThreadLocal<>();

    /** The innermost first. */
    private final Deque<Loop> loops = new ArrayDeque<>();

    /** One loop. */
    private final class Loop implements BooleanSupplier {
        private final BooleanSupplier hasNext;
        private final Consumer<@Nullable Throwable> closer;

        Loop(BooleanSupplier hasNext, Consumer<@Nullable Throwable> closer) {
            this.hasNext = hasNext;
            this.closer = closer;
        }

        /** Closes the loops inside this one, and asks {@code hasNext}. If that gives no element, this one is closed too. */
        @Override
        public boolean getAsBoolean() {
            while (loops.element() != this) {
                loops.pop().closer.accept(null);
            }
            try {
                if (hasNext.getAsBoolean()) {
                    return true;
                }
            } catch (Strand.Abandoned nothingCanRun) {
                throw nothingCanRun;
            } catch (Throwable thrown) {
                loops.pop().closer.accept(thrown);
                throw thrown;
            }
            loops.pop().closer.accept(null);
            return false;
        }
    }

    private OpenLoops() {}

    /** Notes a loop; {@code closer} takes what the code is throwing, or null. */
    static BooleanSupplier open(BooleanSupplier hasNext, Consumer<@Nullable Throwable> closer) {
        OpenLoops open = CURRENT.get();
        if (open == null) {
            throw new MissingStateMachineError("A loop over each()");
        }
        Loop loop = open.new Loop(hasNext, closer);
        open.loops.push(loop);
        return loop;
    }

    /** Runs {@code code}, and then closes the loops that it left. */
    static @Nullable Object around(AsWrittenMode.Code code) throws Throwable {
        OpenLoops outer = CURRENT.get();
        OpenLoops own = new OpenLoops();
        CURRENT.set(own);
        Result<?> outcome;
        try {
            outcome = Result.<@Nullable Object>success(code.run());
        } catch (Strand.Abandoned nothingCanRun) {
            throw nothingCanRun;
        } catch (Throwable thrown) {
            outcome = Result.failure(thrown);
        } finally {
            CURRENT.set(outer);
        }
        for (Loop loop : own.loops) {
            try {
                loop.closer.accept(outcome.exceptionOrNull());
            } catch (Throwable thrown) {
                outcome = Result.failure(thrown);
            }
        }
        return outcome.getOrThrow();
    }
}
