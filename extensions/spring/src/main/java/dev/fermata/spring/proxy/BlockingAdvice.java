package dev.fermata.spring.proxy;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.reactor.Reactive.reactorContext;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Job;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.reactor.Reactive;
import dev.fermata.spring.threads.AdviceThreads;
import dev.fermata.spring.threads.CallAtHome;
import dev.fermata.spring.threads.Home;
import dev.fermata.spring.threads.ThreadLocals;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/**
 * Runs advice that expects {@code proceed} to return the result. It gets a thread, on which the rest of the call runs too, so
 * that what the advice binds to the thread lasts for the whole call.
 */
final class BlockingAdvice {
    private BlockingAdvice() {}

    @Suspend
    @SuppressWarnings("NullAway") // It does not see that the lambda may give null.
    static @Nullable Object around(Call call, int index, @Nullable Object[] arguments) throws Throwable {
        CoroutineContext caller = coroutineContext();
        ContinuationInterceptor callers = caller.get(ContinuationInterceptor.KEY);
        SuspendSupplier<@Nullable Object, Throwable> advice = () -> here(call, index, arguments, callers);
        Home home = Home.of(caller);
        if (home != null) {
            return home.visit(call.relay == null, advice);
        }
        // A coroutine that is resumed in place may be in the middle of someone else's transaction.
        if (Transactions.isOpenHere() && callers instanceof CoroutineDispatcher own && own.isDispatchNeeded(caller)) {
            // This thread may drive a virtual clock, which stands still while it waits.
            return here(call, index, arguments, null);
        }
        return AdviceThreads.run(advice);
    }

    @Suspend
    static @Nullable Object here(
            Call call, int index, @Nullable Object[] arguments, @Nullable ContinuationInterceptor callers)
            throws Throwable {
        CoroutineContext context = coroutineContext();
        Context reactors = reactorContext();
        Plan.Run run = call.plan.runs.get(index);
        Segment.Rest rest = chosen -> {
            CallAtHome inside = new CallAtHome(
                    context.plus(Reactive.context(ThreadLocals.into(reactors))),
                    callers,
                    run.hasTransaction() && Transactions.isNested());
            if (call.relay != null && inside.holdsUpCaller()) {
                throw Kind.refusal(
                        call.called,
                        "Another transaction than its consumer's",
                        "The two would need one thread at once. Read the flow outside the consumer's transaction.");
            }
            try {
                return inside.await(CallCoroutines.proceedWhole(call, index, chosen));
            } catch (Throwable thrown) {
                if (call.relay != null && thrown instanceof CancellationException && call.plan.onlyReads(run)) {
                    return null; // There is nothing to undo, and a rollback would doom the consumer's transaction.
                }
                if (run.hasTransaction() && (thrown instanceof CancellationException || isCancelled(context))) {
                    Transactions.abandon();
                }
                throw thrown;
            }
        };
        if (run.kind() == Kind.RETRYING) {
            Attempts attempts = new Attempts(context, rest);
            return attempts.makeBy(call.segment(run, arguments, attempts));
        }
        return call.segment(run, arguments, rest).proceed();
    }

    static boolean isCancelled(CoroutineContext context) {
        Job job = context.get(Job.KEY);
        return job != null && job.isCancelled();
    }
}
