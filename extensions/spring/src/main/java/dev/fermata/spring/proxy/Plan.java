package dev.fermata.spring.proxy;

import dev.fermata.Yielder;
import dev.fermata.flow.Emitter;
import dev.fermata.linkage.Twin;
import dev.fermata.linkage.Twins;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.DefaultAdvisorChainFactory;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.aop.support.AopUtils;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.util.ConcurrentReferenceHashMap;

/** The chain of one suspending method on one proxy, in Spring's order, cut into runs of links of one kind. */
final class Plan {
    /** Its entries are soft, so that it keeps no closed application. */
    private static final Map<Key, Plan> PLANS = new ConcurrentReferenceHashMap<>();

    private record Key(
            Class<?> proxyClass, Method called, @Nullable Class<?> targetClass) {}

    /** {@code shown} is the method that the links are told of. */
    record Run(Kind kind, List<Object> links, Method shown) {
        boolean hasTransaction() {
            return links.stream().anyMatch(TransactionAspectSupport.class::isInstance);
        }
    }

    final Method method;
    final @Nullable Class<?> targetClass;
    final List<Run> runs = new ArrayList<>();
    final Twin twin;

    /** The position of an {@code Emitter} that must be bridged, as the target runs in another coroutine; or -1. */
    final int emitter;

    private final Advisor[] advisors;

    private Plan(Advised proxy, Advisor[] advisors, Method called, @Nullable Class<?> targetClass) {
        this.advisors = advisors;
        this.targetClass = targetClass;
        // A subclass proxy reports its class's own method, and the other kind the interface's.
        this.method = AopUtils.isCglibProxy(proxy) ? AopUtils.getMostSpecificMethod(called, proxy.getClass()) : called;
        for (Object link : linksOf(proxy, method, targetClass)) {
            if (!has(Kind.DEFAULT_BODY)) {
                add(Kind.of(link, method, targetClass), link);
            }
        }
        this.twin = has(Kind.DEFAULT_BODY) ? Twins.ofBody(method) : Twins.of(called);
        boolean moves = runs.stream().anyMatch(run -> run.kind().surrounds());
        List<Class<?>> parameters = List.of(method.getParameterTypes());
        if (moves && parameters.contains(Yielder.class)) {
            throw Kind.refusal(method, "Advice", "A generator with a Yielder cannot wait for it; give it an Emitter.");
        }
        this.emitter = moves ? parameters.indexOf(Emitter.class) : -1;
    }

    static List<Object> linksOf(Advised proxy, Method method, @Nullable Class<?> targetClass) {
        return DefaultAdvisorChainFactory.INSTANCE.getInterceptorsAndDynamicInterceptionAdvice(
                proxy, method, targetClass);
    }

    /** @throws IllegalStateException if some advice cannot be applied */
    static Plan of(Advised proxy, Method called, @Nullable Class<?> targetClass) {
        Key key = new Key(proxy.getClass(), called, targetClass);
        Advisor[] advisors = proxy.getAdvisors();
        Plan plan = PLANS.get(key);
        // Two proxies of one class may differ, and advice may be added to a proxy.
        if (plan == null || !Arrays.equals(plan.advisors, advisors, (one, other) -> one == other ? 0 : 1)) {
            plan = new Plan(proxy, advisors, called, targetClass);
            PLANS.put(key, plan);
        }
        return plan;
    }

    private void add(Kind kind, Object link) {
        if (kind == Kind.IDLE) {
            return;
        }
        if (runs.isEmpty() || runs.get(runs.size() - 1).kind() != kind) {
            // An aspect finds its join point through this link, on its own thread.
            List<Object> first = kind == Kind.BLOCKING ? List.of(ExposeInvocationInterceptor.INSTANCE) : List.of();
            runs.add(new Run(
                    kind, new ArrayList<>(first), kind == Kind.REACTIVE ? StandIn.of(method, targetClass) : method));
        }
        Run run = runs.get(runs.size() - 1);
        run.links()
                .add(
                        kind == Kind.REACTIVE && link instanceof TransactionAspectSupport transactions
                                ? Transactions.applyingTo(run.shown(), transactions, method, targetClass)
                                : link);
    }

    private Stream<TransactionAttribute> transactionsOf(Run run) {
        return run.links().stream()
                .flatMap(link -> Stream.ofNullable(
                        link instanceof TransactionAspectSupport advice
                                ? Transactions.attributeOf(advice, method, targetClass)
                                : null));
    }

    boolean onlyReads(Run run) {
        return run.hasTransaction() && transactionsOf(run).allMatch(TransactionAttribute::isReadOnly);
    }

    /** Whether the run suspends the caller's transaction. */
    boolean leavesTransaction(Run run) {
        return transactionsOf(run)
                .map(TransactionAttribute::getPropagationBehavior)
                .anyMatch(propagation -> propagation == TransactionAttribute.PROPAGATION_REQUIRES_NEW
                        || propagation == TransactionAttribute.PROPAGATION_NOT_SUPPORTED);
    }

    boolean has(Kind kind) {
        return runs.stream().anyMatch(run -> run.kind() == kind);
    }
}
