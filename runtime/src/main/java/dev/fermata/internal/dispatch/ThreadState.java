package dev.fermata.internal.dispatch;

import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.threads.Carrier;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The thread elements of the coroutine that is running on this thread. When one coroutine runs inside another's turn,
 * the outer one's are taken off meanwhile, so each sees exactly its own context.
 */
public final class ThreadState {
    private static final ThreadLocal<@Nullable ThreadState> CURRENT = Carrier.local();

    /** Spares the look at {@link #CURRENT} until some thread has set it. A thread need see only its own write. */
    private static boolean isInUse;

    static {
        if (Carrier.AS_WRITTEN) {
            Carrier.carry(ThreadState::pack);
        }
    }

    private final CoroutineContext context;
    private final @Nullable ThreadState outer;
    private final Deque<Registration> installed = new ArrayDeque<>();

    private ThreadState(CoroutineContext context, @Nullable ThreadState outer) {
        this.context = context;
        this.outer = outer;
    }

    /** Begins a turn, and gives what {@link #leave} needs. */
    public static @Nullable ThreadState enter(CoroutineContext context) {
        ThreadState outer = isInUse ? CURRENT.get() : null;
        if (outer == null && !JobContext.hasThreadState(context)) {
            return null;
        }
        if (!isInUse) {
            isInUse = true;
        }
        if (outer != null) {
            outer.uninstall();
        }
        ThreadState state = new ThreadState(context, outer);
        state.install();
        return state;
    }

    public static void leave(@Nullable ThreadState state) {
        if (state != null) {
            state.uninstall();
            if (state.outer != null) {
                state.outer.install();
            }
        }
    }

    /**
     * For a call that blocks and runs other coroutines meanwhile: if cancellation would interrupt it now, it will
     * also during their turns, until the result is disposed of.
     */
    public static @Nullable Registration keepInterrupting() {
        ThreadState current = isInUse ? CURRENT.get() : null;
        if (current == null || !Interrupts.areSentIn(current.context)) {
            return null;
        }
        Registration extra = Interrupts.onCancellation(current.context);
        return () -> {
            boolean interrupted = Thread.interrupted();
            extra.dispose();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        };
    }

    private static Runnable pack() {
        ThreadState state = CURRENT.get();
        if (state == null) {
            return () -> {};
        }
        state.uninstall();
        return state::install;
    }

    private void install() {
        CURRENT.set(this);
        context.fold(installed, (unused, element) -> {
            if (element instanceof ThreadContextElement threadElement) {
                Failures.guard(context, () -> installed.push(threadElement.install(context)));
            }
            return installed;
        });
    }

    private void uninstall() {
        while (!installed.isEmpty()) {
            Failures.guard(context, installed.pop()::dispose);
        }
        CURRENT.set(null);
    }
}
