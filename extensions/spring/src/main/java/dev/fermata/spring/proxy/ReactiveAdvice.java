package dev.fermata.spring.proxy;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.nonCancellable;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.reactor.Reactive.awaitMono;
import static dev.fermata.reactor.Reactive.reactorContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Job;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.CoroutineContext;
import dev.fermata.core.Result;
import dev.fermata.linkage.CarriedState;
import dev.fermata.reactor.Reactive;
import dev.fermata.spring.threads.ThreadLocals;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.util.context.Context;

/**
 * Runs advice that decorates a {@code Mono}. The rest of the call is a child of the caller, so it keeps the caller's context.
 *
 * <p>The advice is never cancelled, which would roll a transaction back beside the method's clean-up and let the caller go on
 * before either had ended. The child is cancelled, the advice sees that as a failure, and the caller waits for it.
 */
final class ReactiveAdvice {
    private ReactiveAdvice() {}

    /** Carries a cancellation through the advice. It is an error so that no rule for exceptions can commit half the work. */
    static final class Cancelled extends Error {
        private static final long serialVersionUID = 1;

        /** The cancellation, or what the method threw in its place. */
        final Throwable thrown;

        Cancelled(Throwable thrown) {
            super("The coroutine was cancelled", null, false, false);
            this.thrown = thrown;
        }
    }

    /** Spring's own invocation would replace the stand-in by the real method. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Step(
            Plan.Run run,
            int next,
            @Nullable Object target,
            @Nullable Object[] arguments,
            Supplier<?> rest) implements MethodInvocation {
        @Override
        public @Nullable Object proceed() throws Throwable {
            return next == run.links().size()
                    ? rest.get()
                    : ((MethodInterceptor) run.links().get(next))
                            .invoke(new Step(run, next + 1, target, arguments, rest));
        }

        @Override
        public Method getMethod() {
            return run.shown();
        }

        @Override
        public AccessibleObject getStaticPart() {
            return run.shown();
        }

        @Override
        public @Nullable Object[] getArguments() {
            return arguments;
        }

        @Override
        public @Nullable Object getThis() {
            return target;
        }
    }

    @Suspend
    static @Nullable Object around(Call call, int index, @Nullable Object[] arguments) throws Throwable {
        ensureActive();
        Context callers = ThreadLocals.into(reactorContext());
        Context context =
                call.plan.leavesTransaction(call.plan.runs.get(index)) ? Transactions.leftOut(callers) : callers;
        AtomicReference<@Nullable Object> result = new AtomicReference<>();
        AtomicReference<CarriedState> state = new AtomicReference<>(CarriedState.current());
        coroutineScope(scope -> {
            Supplier<Mono<?>> rest = () ->
                    Mono.create(sink -> start(scope, CallCoroutines.proceedWhole(call, index, arguments), state, sink));
            Step first = new Step(call.plan.runs.get(index), 0, call.target, arguments, rest);
            Mono<?> advised = ((Mono<?>) requireNonNull(first.proceed())).contextWrite(unused -> context);
            try {
                nonCancellable(() -> result.set(awaitMono(advised)));
            } catch (Cancelled carried) {
                throw carried.thrown;
            } finally {
                requireNonNull(state.get()).adopt();
            }
        });
        return result.get();
    }

    /** As for a plain method, the call returns the advice's stream at once, and the method runs when that is read. */
    static @Nullable Object deferring(Call call, int index, @Nullable Object[] arguments) throws Throwable {
        ReactiveAdapter type = requireNonNull(
                ReactiveAdapterRegistry.getSharedInstance().getAdapter(call.plan.method.getReturnType()));
        Mono<Object> returned = Reactive.<Object>mono(CallCoroutines.proceed(call, index + 1, arguments));
        Supplier<?> rest = () -> type.fromPublisher(
                type.isMultiValue()
                        ? returned.flatMapMany(type::toPublisher)
                        : returned.flatMap(one -> Mono.from(type.toPublisher(one))));
        return new Step(call.plan.runs.get(index), 0, call.target, arguments, rest).proceed();
    }

    static void start(
            CoroutineScope scope, Block<?, ?> rest, AtomicReference<CarriedState> state, MonoSink<Object> sink) {
        AtomicReference<@Nullable Result<?>> outcome = new AtomicReference<>();
        Job job = scope.launch(
                ReactiveAdviceCoroutines.attempt(rest, Reactive.context(sink.contextView()), state, outcome));
        sink.onCancel(job::cancel);
        job.invokeOnCompletion(cause -> {
            Result<?> result = outcome.get();
            Throwable failure = result == null ? cause : result.exceptionOrNull();
            if (failure != null) {
                sink.error(
                        failure instanceof CancellationException || cause != null ? new Cancelled(failure) : failure);
            } else {
                sink.success(requireNonNull(result).getOrNull());
            }
        });
    }

    /**
     * A failure is the advice's to see first, so it must not fail the scope. The advice may subscribe on any thread, so
     * the carried values come from the caller, and go back to it, in {@code state}.
     */
    @Suspend
    static void attempt(
            Block<?, ?> rest,
            CoroutineContext advised,
            AtomicReference<CarriedState> state,
            AtomicReference<@Nullable Result<?>> outcome) {
        requireNonNull(state.get()).adopt();
        try {
            outcome.set(Result.success(withContext(advised, rest)));
        } catch (Throwable failure) {
            outcome.set(Result.failure(failure));
        }
        state.set(CarriedState.current());
    }
}
