package dev.fermata.flow.internal;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.core.Intrinsics.suspendCoroutineUninterceptedOrReturn;
import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Coroutines;
import dev.fermata.Job;
import dev.fermata.ThreadContextElement;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.AsWritten;
import dev.fermata.core.Continuation;
import dev.fermata.core.ContinuationImpl;
import dev.fermata.core.ContinuationInterceptor;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Intrinsics;
import dev.fermata.linkage.KeptValues;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one call of a generator emits through. It admits only the code of that call's own coroutine. */
public final class Outlet {
    final Producer producer;

    /** Where the generator is nested, unless it is the outermost. */
    private final @Nullable Place caller;

    /** Where the generator is a transparent source, the values that it shares with the consumer. */
    private final @Nullable KeptValues shared;

    /** Whether its elements pass through the {@code emitAll} of a generator, which takes none once it is cancelled. */
    private final boolean isInGenerator;

    @Nullable
    CoroutineScope scope;

    boolean wasCancelledAtEmit;

    private boolean hasEnded;

    /** That of the last {@code emit}. */
    private @Nullable Place last;

    /** A context in which the generator emits, such as the body of a {@code withTimeout}. */
    final class Place extends Sink<@Nullable Object> {
        final CoroutineContext context;
        private final Job job;

        /** Whether the consumer can run on this code's stack, and this code on the consumer's. */
        final boolean sharesStack;

        private Place(CoroutineContext context, boolean sharesStack) {
            super(producer.pushes());
            this.context = context;
            this.job = requireNonNull(context.get(Job.KEY));
            this.sharesStack = sharesStack;
        }

        /** After false the generator must {@link Producer#park}. */
        @Override
        public boolean take(@Nullable Object element) {
            if (producer.isParked()) {
                throw fromAnotherCoroutine();
            }
            // A transparent source hands on whatever it has taken from its upstream.
            CancellationException cancelled = shared == null || producer.isClosing() ? cancellation() : null;
            if (cancelled != null) {
                Leftovers.discard(context, element);
                throw cancelled;
            }
            if (shared == null) {
                return producer.offer(element, sharesStack);
            }
            shared.keep();
            boolean goesOn = producer.offer(element, sharesStack);
            shared.restore();
            return goesOn;
        }

        /** A {@code nonCancellable} hides the job's cancellation, but cannot bring back a consumer that has left. */
        @Nullable
        CancellationException cancellation() {
            Job own = job.isCancelled() || !isInGenerator
                    ? job
                    : requireNonNull(scope).job();
            if (!own.isCancelled() && !producer.isClosing()) {
                return null;
            }
            wasCancelledAtEmit = true;
            try {
                Coroutines.ensureActive(Continuation.of(own, unused -> {}));
            } catch (CancellationException cancelled) {
                return cancelled;
            }
            return new CancellationException("The consumer has left the flow");
        }

        void ensureActive() {
            CancellationException cancelled = cancellation();
            if (cancelled != null) {
                throw cancelled;
            }
        }

        Outlet outlet() {
            return Outlet.this;
        }
    }

    /** For the outermost generator. */
    Outlet(Producer producer, @Nullable KeptValues shared) {
        this.producer = producer;
        this.caller = null;
        this.shared = shared;
        this.isInGenerator = false;
    }

    /** For a generator that another calls. */
    Outlet(Place caller) {
        this.producer = caller.outlet().producer;
        this.caller = caller;
        this.shared = null;
        this.isInGenerator = caller.outlet().shared == null;
    }

    /** Where this generator's values are kept while one runs that it has called. */
    KeptValues valuesOfCaller() {
        return shared != null ? shared : new KeptValues();
    }

    /** Runs the generator in a job of its own. */
    @Suspend
    void run(Function<Outlet, Block<?, ?>> body) {
        coroutineScope(own -> {
            scope = own;
            suspendCoroutineUninterceptedOrReturn(end -> {
                // Unlike Block.get, this runs the generator as written in that mode.
                Intrinsics.createCoroutineUnintercepted(body.apply(this), end).resume(null);
                return Intrinsics.COROUTINE_SUSPENDED;
            });
        });
    }

    void end() {
        hasEnded = true;
        last = null;
    }

    /** Cancels this generator and each that it is nested in, whatever {@code nonCancellable} stands between them. */
    void cancelAll() {
        Deque<Outlet> outermostFirst = new ArrayDeque<>();
        for (Outlet each = this; each != null; each = each.caller == null ? null : each.caller.outlet()) {
            outermostFirst.push(each);
        }
        outermostFirst.forEach(each -> requireNonNull(each.scope).job().cancel());
    }

    /** The twin of {@code Emitter.emit}. */
    public @Nullable Object emit(@Nullable Object element, Continuation<? super @Nullable Void> generator) {
        Place place = at(generator);
        if (!place.take(element)) {
            return producer.park(place, generator);
        }
        place.ensureActive();
        return null;
    }

    @Suspend
    public void emitAll(Source<?> source) {
        AsWritten.<@Nullable Void>callTwin(c -> emitAll(source, c));
    }

    public @Nullable Object emitAll(Source<?> source, Continuation<? super @Nullable Void> generator) {
        return source.emitTo(this, generator);
    }

    @Suspend
    @SuppressWarnings("fermata:cancellable-finally") // Cancellation does not end close.
    void forward(Pump pump, Place place, boolean isStopped) {
        Throwable thrown = null;
        try {
            for (boolean waits = isStopped || pump.run(); waits; waits = pump.run()) {
                producer.park(place);
                if (shared != null) {
                    shared.restore();
                }
            }
        } catch (Throwable failure) {
            thrown = failure;
            throw failure;
        } finally {
            pump.close(thrown);
        }
    }

    /** The test for a frame is cheaper than a call through the interface. */
    Place at(Continuation<?> generator) {
        return at(generator instanceof ContinuationImpl frame ? frame.context() : generator.context());
    }

    private Place at(CoroutineContext context) {
        Place known = last;
        return known != null && known.context == context ? known : admit(context);
    }

    private Place admit(CoroutineContext other) {
        if (hasEnded) {
            throw new IllegalStateException(
                    "emit was called after its flow had ended. An Emitter is valid only until its generator returns.");
        }
        CoroutineContext own = requireNonNull(scope).context();
        CoroutineContext level = other;
        while (level != null && level.get(Job.KEY) != own.get(Job.KEY)) {
            // Who waits in the builder, such as withTimeout, whose context this is. A launched coroutine has no one.
            Job job = level.get(Job.KEY);
            Continuation<?> waiting = job == null ? null : job.caller();
            level = waiting == null ? null : waiting.context();
        }
        if (level == null) {
            throw fromAnotherCoroutine();
        }
        // A dispatcher that sets up its thread does so for one job, as BLOCKING does to be interrupted.
        boolean isAlike = other == own
                || (!(own.get(ContinuationInterceptor.KEY) instanceof ThreadContextElement)
                        && other.minusKey(Job.KEY).equals(own.minusKey(Job.KEY)));
        Place place = new Place(other, isAlike && (caller == null || caller.sharesStack));
        last = place;
        return place;
    }

    private static IllegalStateException fromAnotherCoroutine() {
        return new IllegalStateException("emit was called from another coroutine than its generator's."
                + " To emit from several coroutines or from a callback, use Flow.produce or Flow.fromCallback.");
    }
}
