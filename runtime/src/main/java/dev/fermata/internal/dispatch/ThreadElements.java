package dev.fermata.internal.dispatch;

import dev.fermata.Registration;
import dev.fermata.ThreadContextElement;
import dev.fermata.core.CoroutineContext;
import dev.fermata.internal.jobs.JobContext;
import dev.fermata.internal.support.Failures;
import dev.fermata.linkage.ThreadBinding;
import dev.fermata.threads.ThreadState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link ThreadContextElement}s of one context, for one turn or scope. */
public final class ThreadElements implements ThreadState.Elements {
    private final CoroutineContext context;
    private final Deque<Registration> installed = new ArrayDeque<>();

    private ThreadElements(CoroutineContext context) {
        this.context = context;
    }

    /** Null if {@code context} has none. */
    public static ThreadState.@Nullable Elements of(CoroutineContext context) {
        return JobContext.hasThreadElements(context) ? new ThreadElements(context) : null;
    }

    /**
     * For a call that blocks and runs other coroutines meanwhile: if cancellation would interrupt it now, it will
     * also during their turns, until the result is disposed of.
     */
    public static @Nullable Registration keepInterrupting() {
        if (!(ThreadState.elements() instanceof ThreadElements current && Interrupts.areSentIn(current.context))) {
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

    @Override
    public void install() {
        context.fold(installed, (unused, element) -> {
            if (element instanceof ThreadContextElement threadElement) {
                Failures.guard(context, () -> installed.push(threadElement.install(context)));
            }
            return installed;
        });
    }

    @Override
    public Runnable pack() {
        List<Runnable> packed = new ArrayList<>();
        context.fold(packed, (unused, element) -> {
            if (element instanceof ThreadBinding.Movable movable) {
                Failures.guard(context, () -> packed.add(movable.pack()));
            }
            return packed;
        });
        return () -> packed.forEach(unpack -> Failures.guard(context, unpack));
    }

    @Override
    public void uninstall() {
        while (!installed.isEmpty()) {
            Failures.guard(context, installed.pop()::dispose);
        }
    }
}
