package dev.fermata.flow;

import static dev.fermata.Coroutines.coroutineContext;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.retry;
import static dev.fermata.Coroutines.withContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Job;
import dev.fermata.RetryPolicy;
import dev.fermata.SuspendConsumer;
import dev.fermata.SuspendFunction;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.flow.internal.Generating;
import dev.fermata.flow.internal.Staged;
import org.jspecify.annotations.Nullable;

/** The operators that ask their upstream for an element only when they are asked for one. */
final class Sequential {
    private Sequential() {}

    /** The source of {@code upstream.runOn(context)}, which an operator that has a coroutine to move can see through. */
    static final class Moved<T extends @Nullable Object> extends Generating<T> {
        final Flow<T> upstream;
        final CoroutineContext context;

        Moved(Flow<T> upstream, CoroutineContext context) {
            super(outlet -> SequentialCoroutines.runOn(upstream, context, new Emitter<T>(outlet)));
            this.upstream = upstream;
            this.context = context;
        }
    }

    @Suspend
    static <T extends @Nullable Object> void runOn(Flow<T> upstream, CoroutineContext context, Emitter<T> out) {
        withContext(context, () -> out.emitAll(upstream));
    }

    @Generator
    static <T extends @Nullable Object, R extends @Nullable Object> void map(
            Flow<T> upstream, SuspendFunction<? super T, ? extends R, ?> function, Emitter<R> out) throws Throwable {
        for (T element : upstream.each()) {
            out.emit(function.apply(element));
        }
    }

    @Generator
    static <T extends @Nullable Object> void filter(
            Flow<T> upstream, SuspendFunction<? super T, Boolean, ?> test, Emitter<T> out) throws Throwable {
        for (T element : upstream.each()) {
            if (test.apply(element)) {
                out.emit(element);
            }
        }
    }

    @Generator
    static <T extends @Nullable Object> void onEach(
            Flow<T> upstream, SuspendConsumer<? super T, ?> action, Emitter<T> out) throws Throwable {
        for (T element : upstream.each()) {
            action.accept(element);
            out.emit(element);
        }
    }

    @Generator
    static <T extends @Nullable Object> void takeWhile(
            Flow<T> upstream, SuspendFunction<? super T, Boolean, ?> test, Emitter<T> out) throws Throwable {
        for (T element : upstream.each()) {
            if (!test.apply(element)) {
                return;
            }
            out.emit(element);
        }
    }

    @Generator
    static <T extends @Nullable Object, R extends @Nullable Object> void scan(
            Flow<T> upstream, R initial, SuspendBiFunction<? super R, ? super T, ? extends R, ?> step, Emitter<R> out)
            throws Throwable {
        R total = initial;
        out.emit(total);
        if (Stages.isPlain(step)) {
            out.emitAll(Stages.<R>of(upstream, Staged.Kind.MAP, new Stages.Total<T, R>(total, step)));
            return;
        }
        for (T element : upstream.each()) {
            total = step.apply(total, element);
            out.emit(total);
        }
    }

    @Generator
    static <T extends @Nullable Object> void again(Flow<T> upstream, RetryPolicy policy, Emitter<T> out) {
        retry(policy, () -> out.emitAll(upstream));
    }

    @Generator
    static <T extends @Nullable Object> void recover(
            Flow<T> upstream,
            SuspendFunction<? super Exception, ? extends Flow<? extends T>, ?> fallback,
            Emitter<T> out)
            throws Throwable {
        try {
            out.emitAll(upstream);
        } catch (Exception failure) {
            if (!requireNonNull(coroutineContext().get(Job.KEY)).isActive()) {
                throw failure;
            }
            out.emitAll(requireNonNull(fallback.apply(failure), "The function of recover gave null"));
        }
    }

    @Generator
    @SuppressWarnings("NullAway") // It does not see that the action takes null.
    static <T extends @Nullable Object> void onCompletion(
            Flow<T> upstream, SuspendConsumer<? super @Nullable Throwable, ?> action, Emitter<T> out) throws Throwable {
        try {
            out.emitAll(upstream);
        } catch (Throwable cause) {
            try {
                nonCancellable(() -> action.accept(cause));
            } catch (Throwable second) {
                if (second != cause) {
                    cause.addSuppressed(second);
                }
            }
            throw cause;
        }
        nonCancellable(() -> action.accept(null));
    }
}
