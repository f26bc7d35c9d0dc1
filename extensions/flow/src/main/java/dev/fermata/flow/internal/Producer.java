package dev.fermata.flow.internal;

import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.Coroutines;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.CoroutineStackFrame;
import dev.fermata.core.Intrinsics;
import dev.fermata.core.Result;
import dev.fermata.generated.EntryPoints;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.InPlace;
import dev.fermata.linkage.KeptValues;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a generator, which runs in a job of its own under the consumer's. The two take turns, so one of them at a time owns
 * these fields.
 *
 * <pre>
 * state    is                 left by                       to
 * new      context == null    run                           running
 * running                     park, or the end of the job   parked or ended; the consumer gets its answer
 * parked   parked != null     run or close                  running
 * ended    hasEnded           never
 * </pre>
 *
 * While the generator runs on its consumer's stack, an element is pushed: {@code emit} calls an eager sink, and returns. Any
 * other is pulled: the generator parks, and the consumer gives it to the sink. What a sink throws is kept for the consumer,
 * and the generator parks as usual, so it never sees that.
 *
 * <p>Cancellation does not wake a parked generator, which would then run beside the body of the loop. It is thrown from
 * {@code emit} at the generator's next turn.
 */
public final class Producer extends Pump {
    final InPlace inPlace = new InPlace();
    private final Function<Outlet, Block<?, ?>> body;
    private final UnaryOperator<CoroutineContext> setting;
    private final Sink<@Nullable Object> sink;
    private final Outlet outlet;
    private final boolean isTransparent;
    private final PendingAnswer pending = new PendingAnswer();

    /** What a sink runs with when it is pushed, and what a transparent source always does; null if there is neither. */
    private final @Nullable KeptValues consumersValues;

    /** The consumer's, after {@link #setting}. */
    private @Nullable CoroutineContext context;

    private @Nullable Continuation<? super @Nullable Void> parked;
    private Outlet.@Nullable Place parkedAt;

    /** Whether {@link #element} is yet to be given to the sink. */
    private boolean isHolding;

    private @Nullable Object element;
    private @Nullable Throwable sinksFailure;
    private boolean isClosing;
    private boolean hasEnded;
    private @Nullable Throwable failure;

    /** {@code setting} may add elements to the context, but none that concerns the thread. */
    @SuppressWarnings("unchecked") // The body emits what the sink takes.
    Producer(
            Function<Outlet, Block<?, ?>> body,
            boolean isTransparent,
            UnaryOperator<CoroutineContext> setting,
            Sink<?> sink) {
        this.isTransparent = isTransparent;
        this.body = body;
        this.setting = setting;
        this.sink = (Sink<@Nullable Object>) sink;
        this.consumersValues = sink.isEager || isTransparent ? new KeptValues() : null;
        this.outlet = new Outlet(this, isTransparent ? consumersValues : null);
    }

    // The consumer's side.

    /** It needs a frame only when the generator does not answer at once. */
    @Override
    public @Nullable Object run(Continuation<? super Boolean> completion) {
        if (hasEnded) {
            return false;
        }
        do {
            if (!giveTurn(completion)) {
                return ProducerCoroutines.runAfterAnswer(this, completion);
            }
        } while (deliver());
        return isStopped();
    }

    @Suspend
    boolean runAfterAnswer() {
        awaitAnswer();
        while (deliver()) {
            takeTurn();
        }
        return isStopped();
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that the callee takes null.
    public @Nullable Object close(@Nullable Throwable thrown, Continuation<? super @Nullable Void> completion) {
        return parked == null ? null : ProducerCoroutines.cancel(this, thrown, completion);
    }

    @Suspend
    void cancel(@Nullable Throwable thrown) {
        isClosing = true;
        requireNonNull(parkedAt).outlet().cancelAll();
        takeTurn();
        Throwable ofCleanUp = takeFailure();
        if (ofCleanUp != null && ofCleanUp != thrown && !Cancellations.areAllOf(ofCleanUp)) {
            Frames.closeFailed(ofCleanUp, thrown);
        }
    }

    @Suspend
    void takeTurn() {
        AsWritten.<@Nullable Void>callTwin(c -> takeTurn(c));
    }

    @Nullable
    Object takeTurn(Continuation<? super @Nullable Void> consumer) {
        return giveTurn(consumer) ? null : ProducerCoroutines.awaitAnswer(this, consumer);
    }

    @Suspend
    void awaitAnswer() {
        Intrinsics.<Boolean>suspendCoroutineUninterceptedOrReturn(
                consumer -> pending.await(consumer) ? true : Intrinsics.COROUTINE_SUSPENDED);
        if (isTransparent) {
            requireNonNull(consumersValues).restore();
        }
    }

    /** Lets the generator go on, and tells whether it has answered on this stack. If not, {@link #awaitAnswer} must follow. */
    private boolean giveTurn(Continuation<?> consumer) {
        Continuation<? super @Nullable Void> generator = parked;
        parked = null;
        pending.begin();
        if (consumersValues != null) {
            consumersValues.keep();
        }
        if (generator == null) {
            context = setting.apply(consumer.context());
            InPlace.resume(
                    CarryingFrame.carrying(EntryPoints.frame(c -> OutletCoroutines.run(outlet, body, c), new End())));
        } else {
            resume(generator, requireNonNull(parkedAt));
        }
        if (consumersValues != null) {
            consumersValues.restore();
        }
        return pending.end();
    }

    private void resume(Continuation<? super @Nullable Void> generator, Outlet.Place place) {
        CancellationException cancelled = place.cancellation();
        Runnable ascent = place.sharesStack ? inPlace.descend() : null;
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

    /** Gives the sink the element with which the generator has parked, and tells whether it wants another. */
    @SuppressWarnings("NullAway") // It does not see that the callee takes null.
    boolean deliver() {
        if (!isHolding) {
            return false;
        }
        Object held = element;
        element = null;
        isHolding = false;
        return sink.take(held);
    }

    /** What {@link #run} gives or throws. */
    boolean isStopped() {
        Throwable thrown = hasEnded ? takeFailure() : sinksFailure;
        if (hasEnded && (thrown == null || Cancellations.areAllOf(thrown))) {
            // A generator that swallows its cancellation must not pass for one that had no more.
            Coroutines.ensureActive(new End());
        }
        if (thrown != null) {
            throw Frames.rethrow(thrown);
        }
        return !hasEnded;
    }

    @Nullable
    Throwable takeFailure() {
        Throwable taken = failure;
        failure = null;
        return taken;
    }

    // The generator's side.

    boolean pushes() {
        return sink.isEager;
    }

    boolean isParked() {
        return parked != null;
    }

    boolean isClosing() {
        return isClosing;
    }

    /** Pushes or holds an element, and tells whether the generator may go on. If not, it must {@link #park}. */
    @SuppressWarnings("NullAway") // It does not see that the callee takes null.
    boolean offer(@Nullable Object emitted, boolean sharesStack) {
        KeptValues values = consumersValues;
        if (values == null || !sink.isEager || !sharesStack || !pending.isOnConsumersStack() || !values.enter()) {
            element = emitted;
            isHolding = true;
            return false;
        }
        try {
            return sink.take(emitted);
        } catch (Throwable thrown) {
            sinksFailure = thrown;
            return false;
        } finally {
            values.leave();
        }
    }

    /** Answers the consumer, and waits until that wants more. */
    @Suspend
    void park(Outlet.Place place) {
        AsWritten.<@Nullable Void>callTwin(c -> park(place, c));
    }

    Object park(Outlet.Place place, Continuation<? super @Nullable Void> generator) {
        if (parkedAt != place) {
            parkedAt = place;
        }
        parked = CarryingFrame.carrying(generator);
        answer();
        return Intrinsics.COROUTINE_SUSPENDED;
    }

    private void answer() {
        Continuation<?> waiting = pending.answer();
        if (waiting != null) {
            // A dispatcher that rejects the consumer would turn a null into a cancellation.
            Intrinsics.intercepted(Frames.<Boolean>expecting(waiting)).resume(true);
        }
    }

    /** Where the generator's job ends. As a frame it lets a trace go on into the consumer. */
    private final class End implements Continuation<@Nullable Object>, CoroutineStackFrame {
        @Override
        public CoroutineContext context() {
            return requireNonNull(context);
        }

        @Override
        public void resumeWith(Result<?> result) {
            if (isTransparent) {
                requireNonNull(consumersValues).keep();
            }
            failure = result.exceptionOrNull();
            hasEnded = true;
            outlet.end();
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
