package dev.fermata.flow.internal;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.core.Intrinsics.COROUTINE_SUSPENDED;
import static dev.fermata.core.Intrinsics.suspendCoroutineUninterceptedOrReturn;
import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Coroutines;
import dev.fermata.Job;
import dev.fermata.ThreadContextElement;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.generated.EntryPoints;
import dev.fermata.linkage.Cursor;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.InPlace;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a generator, which runs in a job of its own under the consumer's. The two take turns, so one of them at a time
 * owns these fields.
 *
 * <pre>
 * state    is                 left by                       to
 * new      context == null    hasNext                       running
 * running                     emit, or the end of the job   parked or ended; the consumer gets its answer
 * parked   parked != null     hasNext or close              running
 * ended    hasEnded           never
 * </pre>
 *
 * Cancellation does not wake a parked generator, which would then run beside the body of the loop. It is thrown from
 * {@code emit} at the generator's next turn.
 */
public final class Producer<T extends @Nullable Object> extends Cursor<T> {
    final Function<Producer<T>, Block<?, ?>> body;
    private final UnaryOperator<CoroutineContext> setting;
    private final PendingAnswer pending = new PendingAnswer();

    /** The consumer's, after {@link #setting}. */
    private @Nullable CoroutineContext context;

    private final InPlace inPlace = new InPlace();

    @Nullable
    CoroutineScope scope;

    /** The context of the last {@code emit}, and whether that can be resumed on the consumer's stack. */
    private @Nullable CoroutineContext emitting;

    private boolean resumesInPlace;

    private @Nullable Continuation<? super @Nullable Void> parked;
    private @Nullable T element;

    private boolean isClosing;
    private @Nullable Throwable consumersFailure;
    private boolean hasEnded;
    private @Nullable Throwable failure;

    /** {@code setting} may add elements to the context, but none that concerns the thread. */
    public Producer(Function<Producer<T>, Block<?, ?>> body, UnaryOperator<CoroutineContext> setting) {
        this.body = body;
        this.setting = setting;
    }

    @Suspend
    void run() {
        coroutineScope(own -> {
            scope = own;
            suspendCoroutineUninterceptedOrReturn(end -> {
                // Unlike Block.get, this runs the generator as written in that mode.
                Intrinsics.createCoroutineUnintercepted(body.apply(this), end).resume(null);
                return COROUTINE_SUSPENDED;
            });
        });
    }

    @Override
    public @Nullable Object hasNext(Continuation<? super Boolean> completion) {
        if (hasEnded) {
            return false;
        }
        return takeTurn(completion);
    }

    @Override
    @SuppressWarnings("NullAway") // It is the T that was emitted.
    public T next() {
        T taken = element;
        element = null;
        return taken;
    }

    @Override
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        if (parked == null) {
            return null;
        }
        isClosing = true;
        consumersFailure = thrown;
        Leftovers.discard(requireNonNull(context), next());
        requireNonNull(scope).job().cancel();
        return takeTurn(completion);
    }

    private @Nullable Object takeTurn(Continuation<?> consumer) {
        Continuation<? super @Nullable Void> generator = parked;
        parked = null;
        pending.begin();
        if (generator == null) {
            start(consumer.context());
        } else {
            CancellationException cancelled = cancellation(generator);
            Runnable ascent = resumesInPlace ? inPlace.descend() : null;
            try {
                if (cancelled != null) {
                    (ascent != null ? generator : Intrinsics.intercepted(generator)).resumeWithException(cancelled);
                } else if (ascent != null) {
                    InPlace.resume(generator);
                } else {
                    Intrinsics.intercepted(generator).resume(null);
                }
            } finally {
                if (ascent != null) {
                    ascent.run();
                }
            }
        }
        return pending.end(consumer) ? outcome() : COROUTINE_SUSPENDED;
    }

    private void start(CoroutineContext consumers) {
        context = setting.apply(consumers);
        InPlace.resume(CarryingFrame.carrying(EntryPoints.frame(c -> ProducerCoroutines.run(this, c), new End())));
    }

    /** The twin of {@code Emitter.emit}. */
    public Object emit(T value, Continuation<? super @Nullable Void> generator) {
        // The test for a frame is cheaper than a call through the interface.
        CoroutineContext own = generator instanceof ContinuationImpl frame ? frame.context() : generator.context();
        if (own != emitting || parked != null) {
            admit(own);
        }
        CancellationException cancelled = cancellation(generator);
        if (cancelled != null) {
            Leftovers.discard(own, value);
            throw cancelled;
        }
        element = value;
        parked = CarryingFrame.carrying(generator);
        answer();
        return COROUTINE_SUSPENDED;
    }

    private void admit(CoroutineContext other) {
        if (hasEnded) {
            throw new IllegalStateException(
                    "emit was called after its flow had ended. An Emitter is valid only until its generator returns.");
        }
        CoroutineContext own = requireNonNull(scope).context();
        CoroutineContext level = other;
        while (level != null && level.get(Job.KEY) != own.get(Job.KEY)) {
            Continuation<?> caller = callerOfScope(level);
            level = caller == null ? null : caller.context();
        }
        if (level == null || parked != null) {
            throw new IllegalStateException("emit was called from another coroutine than its generator's."
                    + " To emit from several coroutines or from a callback, use Flow.produce or Flow.fromCallback.");
        }
        emitting = other;
        // A dispatcher that sets up its thread does so for one job, as BLOCKING does to be interrupted.
        resumesInPlace = other == own
                || (!(own.get(ContinuationInterceptor.KEY) instanceof ThreadContextElement)
                        && other.minusKey(Job.KEY).equals(own.minusKey(Job.KEY)));
    }

    /** Who waits in the builder, such as {@code withTimeout}, whose context this is. A launched coroutine has no one. */
    private static @Nullable Continuation<?> callerOfScope(CoroutineContext context) {
        Job job = context.get(Job.KEY);
        return job == null ? null : job.caller();
    }

    /** A {@code nonCancellable} hides the job's cancellation, but cannot bring back a consumer that has left. */
    private @Nullable CancellationException cancellation(Continuation<? super @Nullable Void> generator) {
        try {
            Coroutines.ensureActive(generator);
        } catch (CancellationException cancelled) {
            return cancelled;
        }
        return isClosing ? new CancellationException("The consumer has left the flow") : null;
    }

    private void answer() {
        Continuation<?> waiting = pending.answer();
        if (waiting == null) {
            return;
        }
        Result<@Nullable Object> result;
        try {
            result = Result.<@Nullable Object>success(outcome());
        } catch (Throwable thrown) {
            result = Result.failure(thrown);
        }
        Intrinsics.intercepted(Frames.<@Nullable Object>expecting(waiting)).resumeWith(result);
    }

    /** What the consumer's {@code hasNext} or {@code close} gives or throws. */
    private @Nullable Object outcome() {
        if (!hasEnded) {
            return true;
        }
        if (failure == null || Cancellations.areAllOf(failure)) {
            if (isClosing) {
                return null;
            }
            // A generator that swallows its cancellation must not pass for one that had no more.
            Coroutines.ensureActive(new End());
        }
        if (failure == null) {
            return false;
        }
        if (consumersFailure == null) {
            throw Frames.rethrow(failure);
        }
        if (consumersFailure != failure) {
            consumersFailure.addSuppressed(failure);
        }
        return null;
    }

    /** Where the generator's job ends. As a frame it lets a trace go on into the consumer. */
    private final class End implements Continuation<@Nullable Object>, CoroutineStackFrame {
        @Override
        public CoroutineContext context() {
            return requireNonNull(context);
        }

        @Override
        public void resumeWith(Result<?> result) {
            failure = result.exceptionOrNull();
            hasEnded = true;
            emitting = null;
            answer();
        }

        @Override
        public @Nullable CoroutineStackFrame callerFrame() {
            return pending.waiter() instanceof CoroutineStackFrame consumer ? consumer : null;
        }

        @Override
        public @Nullable StackTraceElement stackTraceElement() {
            return null;
        }
    }
}
