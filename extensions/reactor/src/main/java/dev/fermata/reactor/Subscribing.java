package dev.fermata.reactor;

import static dev.fermata.Coroutines.coroutineContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Job;
import dev.fermata.annotation.Generator;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.ThreadBinding;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** What a coroutine takes from the subscription that starts it. */
final class Subscribing {
    private static final boolean HAS_SPRING =
            Subscribing.class.getResource("/org/springframework/transaction/reactive/TransactionContext.class") != null;

    private Subscribing() {}

    /** Call it on the subscribing thread. */
    static CoroutineContext contextFor(CoroutineContext given, ContextView subscribers) {
        return ThreadBinding.ofThisThread(null).plus(given).plus(ReactorContext.of(Context.of(subscribers)));
    }

    static @Nullable CleanUpInTransaction transactionOf(ContextView subscribers) {
        return HAS_SPRING ? CleanUpInTransaction.of(subscribers) : null;
    }

    static <T> Flow<T> watched(Flow<T> flow, ContextView subscribers) {
        CleanUpInTransaction open = transactionOf(subscribers);
        return open == null ? flow : SubscribingCoroutines.readIn(open, flow);
    }

    @Generator
    static <T> void readIn(CleanUpInTransaction open, Flow<T> flow, Emitter<T> out) {
        open.watch(requireNonNull(coroutineContext().get(Job.KEY)));
        out.emitAll(flow);
    }
}
