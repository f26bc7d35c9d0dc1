package dev.fermata.spring.threads;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.Coroutines;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.linkage.CarriedState;
import dev.fermata.linkage.ThreadBinding;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * A suspending call that plain code makes as if it were a plain one: this thread becomes its {@link Home} until it has ended, and
 * then has the carried values that it left.
 *
 * <p>If the thread is a home already, it goes on serving the outer call's other coroutines, unless its transaction has changed,
 * which those must not see.
 */
public final class CallAtHome implements Continuation<@Nullable Object> {
    private final @Nullable Home outer;
    private final Home home;
    private final CoroutineContext context;
    private final CoroutineContext added;
    private @Nullable Result<?> outcome;
    private @Nullable CarriedState stateAtEnd;

    /**
     * Prepares one call.
     *
     * @param parent the context of the job under which it runs
     * @param callers the dispatcher on which it would run if no thread waited for it
     * @param isApart whether it has a savepoint, a rollback to which must undo no one else's work
     */
    public CallAtHome(CoroutineContext parent, @Nullable ContinuationInterceptor callers, boolean isApart) {
        Home around = parent.get(Home.KEY);
        outer = around != null && around.isHere() ? around : null;
        ThreadBinding.WaitingThread waiting = outer == null
                ? null
                : !isApart && outer.hasSameResources() ? outer.waiting : outer.waiting.withOwnClock();
        if (waiting == null) {
            waiting = new TaskLoop(parent.get(Job.KEY), callers);
        }
        boolean hasTransaction =
                TransactionSynchronizationManager.isSynchronizationActive() || (outer != null && outer.hasTransaction);
        boolean blocks = callers == Dispatchers.BLOCKING && !hasTransaction;
        home = new Home(waiting, hasTransaction, blocks);
        context = parent.plus(waiting.dispatcher());
        added = blocks ? home.elements().plus(Dispatchers.BLOCKING) : home.elements();
    }

    /**
     * Whether other coroutines must wait for the thread.
     *
     * @return true if some that share it stand still until the call has ended
     */
    public boolean holdsUpCaller() {
        return outer != null && outer.waiting != home.waiting;
    }

    /**
     * Makes the call.
     *
     * @param call what to run
     * @return its result
     * @throws Throwable what it throws
     */
    public @Nullable Object await(Block<? extends @Nullable Object, ?> call) throws Throwable {
        try {
            Object result = Coroutines.withContext(added, call, this);
            if (result != Intrinsics.COROUTINE_SUSPENDED) {
                return result;
            }
            home.waiting.runUntil(() -> outcome != null);
            requireNonNull(stateAtEnd).adopt();
            return requireNonNull(outcome).getOrThrow();
        } finally {
            home.hasEnded = true;
            home.guard.lift();
            if (home.waiting instanceof TaskLoop own && (outer == null || outer.waiting != own)) {
                own.end();
            }
        }
    }

    @Override
    public CoroutineContext context() {
        return context;
    }

    @Override
    public void resumeWith(Result<?> result) {
        stateAtEnd = CarriedState.current();
        outcome = result;
    }
}
