package dev.fermata.spring.threads;

import static dev.fermata.Coroutines.withContext;

import dev.fermata.CoroutineDispatcher;
import dev.fermata.Dispatchers;
import dev.fermata.Job;
import dev.fermata.Mutex;
import dev.fermata.SuspendSupplier;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.linkage.InPlace;
import dev.fermata.linkage.ThreadBinding;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * A thread that plain code has blocked for a suspending call: that of an MVC request, of advice, or of {@code runBlocking}. What
 * Spring has bound to it stays there, so the call's advice comes back to it.
 *
 * <pre>
 * the thread has     its call comes back for          its call's children come back for
 * a transaction      advice, Dispatchers.BLOCKING     advice, Dispatchers.BLOCKING
 * none               advice                           nothing
 * </pre>
 *
 * Without a transaction, a call whose own dispatcher is {@code Dispatchers.BLOCKING} stays too, and its children run beside it.
 */
public final class Home implements CoroutineContext.Element {
    static final Key<Home> KEY = new Key<>("Home");

    final ThreadBinding.WaitingThread waiting;
    final TransactionGuard guard =
            TransactionGuard.ofThisThread("In a transaction, use no dispatcher but Dispatchers.BLOCKING.");
    final boolean hasTransaction;
    volatile boolean hasEnded;

    /** Side by side, two advised calls would share one stack, and each would see what the other has bound to it. */
    final Mutex turns = new Mutex();

    private final Thread thread = InPlace.thread();
    private final Map<Object, Object> resources = Map.copyOf(TransactionSynchronizationManager.getResourceMap());
    private final boolean keepsItsCall;

    Home(ThreadBinding.WaitingThread waiting, boolean hasTransaction, boolean keepsItsCall) {
        this.waiting = waiting;
        this.hasTransaction = hasTransaction;
        this.keepsItsCall = keepsItsCall;
    }

    /**
     * Finds where a coroutine's advice belongs.
     *
     * @param coroutine its context
     * @return null if it may run on any thread
     */
    public static @Nullable Home of(CoroutineContext coroutine) {
        Home home = coroutine.get(KEY);
        return home != null && !home.hasEnded && (home.hasTransaction || home.isCall(coroutine)) ? home : null;
    }

    /**
     * Runs {@code advice} on this thread, where nothing interrupts it.
     *
     * @param takesTurns false if it lasts as long as a stream, and so must let others run within it
     * @param advice code that blocks
     * @return its result
     * @throws Throwable what it throws
     */
    @Suspend
    public @Nullable Object visit(boolean takesTurns, SuspendSupplier<@Nullable Object, Throwable> advice)
            throws Throwable {
        if (hasTransaction && takesTurns) {
            return turns.withLock(() -> withContext(waiting.dispatcher(), advice));
        }
        return withContext(waiting.dispatcher(), advice);
    }

    /** What a call here adds to its context. */
    CoroutineContext elements() {
        return plus(guard).plus(Dispatchers.blockingOn(new BlockingCalls()));
    }

    boolean isHere() {
        return !hasEnded && thread == InPlace.thread();
    }

    /** Whether this thread is still in the same transaction, or still in none. */
    boolean hasSameResources() {
        return resources.equals(TransactionSynchronizationManager.getResourceMap());
    }

    /** Whether the coroutine is the call itself, or a scope or a generator for which that waits. */
    private boolean isCall(CoroutineContext coroutine) {
        CoroutineContext level = coroutine;
        while (level.get(KEY) == this) {
            Job job = level.get(Job.KEY);
            Continuation<?> caller = job == null ? null : job.caller();
            if (caller == null) {
                return false;
            }
            level = caller.context();
        }
        return true;
    }

    @Override
    public Key<?> key() {
        return KEY;
    }

    private final class BlockingCalls extends CoroutineDispatcher {
        @Override
        public void dispatch(CoroutineContext context, Runnable task) {
            if (hasTransaction || (keepsItsCall && isCall(context))) {
                ((CoroutineDispatcher) waiting.dispatcher()).dispatch(context, task);
            } else {
                Dispatchers.BLOCKING.dispatch(CoroutineContext.EMPTY, task);
            }
        }
    }
}
