package dev.fermata.spring.proxy;

import static dev.fermata.Coroutines.ensureActive;
import static dev.fermata.Coroutines.withContext;
import static java.util.Objects.requireNonNull;

import dev.fermata.Channel;
import dev.fermata.Dispatchers;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.AopInvocationException;
import org.springframework.aop.RawTargetAccess;
import org.springframework.aop.TargetSource;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;

/** One suspending call on its way through a proxy to its target. */
@SuppressWarnings("NullAway.Init") // The plan is made once the target is known.
final class Call {
    final Advised proxy;
    final Method called;
    final @Nullable Object[] given;

    @Nullable
    Object target;

    Plan plan;

    /** Where a generator's elements go, if its consumer is in another coroutine. */
    @Nullable
    Channel<Optional<Object>> relay;

    /** The consumer asks here for each element after the first, or a transaction would end before it has used the last. */
    @Nullable
    Channel<Boolean> wanted;

    Call(Advised proxy, Method called, @Nullable Object[] given) {
        this.proxy = proxy;
        this.called = called;
        this.given = given;
    }

    @Suspend
    @Nullable
    Object run() throws Throwable {
        TargetSource source = proxy.getTargetSource();
        target = source.getTarget();
        try {
            plan = Plan.of(proxy, called, target == null ? null : target.getClass());
            if (plan.emitter < 0) {
                return forCaller(proceed(0, given));
            }
            Channel<Boolean> demand = Channel.conflated();
            wanted = demand;
            Flow<Optional<Object>> elements = Flow.produce(0, channel -> {
                relay = channel;
                proceed(0, given);
            });
            Emitter<@Nullable Object> consumer = emitter();
            elements.collect(element -> {
                consumer.emit(unwrapped(element));
                demand.trySend(true);
            });
            return null;
        } finally {
            if (target != null && !source.isStatic()) {
                source.releaseTarget(target);
            }
        }
    }

    @SuppressWarnings("unchecked") // It gets only what the generator emits.
    Emitter<@Nullable Object> emitter() {
        return (Emitter<@Nullable Object>) requireNonNull(given[plan.emitter]);
    }

    @SuppressWarnings("NullAway") // A flow may hold null.
    static Object unwrapped(Optional<Object> element) {
        return element.orElse(null);
    }

    /** What a proxy does to a plain method's result. */
    @Nullable
    Object forCaller(@Nullable Object result) {
        Class<?> type = called.getReturnType();
        if (type == void.class) {
            return null;
        }
        if (result == null && type.isPrimitive()) {
            throw new AopInvocationException("The advice gave null for " + called);
        }
        return result != null
                        && result == target
                        && type.isInstance(proxy)
                        && !RawTargetAccess.class.isAssignableFrom(called.getDeclaringClass())
                ? proxy
                : result;
    }

    /** Runs the chain from the run at {@code index} on. */
    @Suspend
    @SuppressWarnings("NullAway") // It does not see that the lambda may give null.
    @Nullable
    Object proceed(int index, @Nullable Object[] arguments) throws Throwable {
        if (index == plan.runs.size()) {
            return reach(requireNonNull(target, "The proxy has no target"), arguments);
        }
        Plan.Run run = plan.runs.get(index);
        switch (run.kind()) {
            case TRANSLATING -> {
                try {
                    return proceed(index + 1, arguments);
                } catch (RuntimeException failure) {
                    return segment(run, arguments, unused -> {
                                throw failure;
                            })
                            .proceed();
                }
            }
            case REACTIVE -> {
                return ReactiveAdvice.around(this, index, arguments);
            }
            case DEFERRING -> {
                return ReactiveAdvice.deferring(this, index, arguments);
            }
            case BLOCKING_CLIENT -> {
                Segment request = segment(run, arguments, unused -> null);
                return withContext(Dispatchers.BLOCKING, () -> request.proceed());
            }
            case EXCHANGE -> {
                return requireNonNull(Exchange.of(run.links().get(0), plan.method))
                        .send(arguments);
            }
            case DEFAULT_BODY -> {
                return reach(proxy, arguments);
            }
            default -> {
                return BlockingAdvice.around(this, index, arguments);
            }
        }
    }

    /** Runs what follows the run at {@code index}. A method that swallowed its cancellation may have done half its work. */
    @Suspend
    @Nullable
    Object proceedWhole(int index, @Nullable Object[] arguments) throws Throwable {
        Object result = proceed(index + 1, arguments);
        if (plan.runs.get(index).hasTransaction()) {
            ensureActive();
        }
        return result;
    }

    Segment segment(Plan.Run run, @Nullable Object[] arguments, Segment.Rest rest) {
        return new Segment(proxy, target, plan, run, arguments, rest);
    }

    @Suspend
    @Nullable
    Object reach(Object receiver, @Nullable Object[] arguments) throws Throwable {
        Channel<Optional<Object>> channel = relay;
        if (channel == null) {
            return invoke(receiver, arguments);
        }
        Flow<@Nullable Object> elements =
                Flow.generate(out -> CallCoroutines.invokeWith(this, receiver, arguments, out));
        elements.collect(element -> {
            channel.send(Optional.ofNullable(element));
            requireNonNull(wanted).receive();
        });
        return null;
    }

    @Suspend
    void invokeWith(Object receiver, @Nullable Object[] arguments, Emitter<?> out) throws Throwable {
        @Nullable Object[] changed = arguments.clone();
        changed[plan.emitter] = out;
        invoke(receiver, changed);
    }

    @Suspend
    @Nullable
    Object invoke(Object receiver, @Nullable Object[] arguments) throws Throwable {
        return receiver == proxy
                ? InvocationHandler.invokeDefault(proxy, plan.method, arguments)
                : AopUtils.invokeJoinpointUsingReflection(receiver, called, arguments);
    }

    @Nullable
    Object invoke(Object receiver, @Nullable Object[] arguments, Continuation<@Nullable Object> completion)
            throws Throwable {
        return plan.twin.call(receiver, arguments, completion);
    }
}
