package dev.fermata.spring.proxy;

import dev.fermata.linkage.Twins;
import java.lang.reflect.Method;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ReflectiveMethodInvocation;
import org.springframework.aop.support.DefaultPointcutAdvisor;

/**
 * For a caller that runs as written, and so calls the proxy itself. Blocking advice then works as it is, and this link takes over
 * a call that has any other.
 */
final class SuspendingCallInterceptor implements MethodInterceptor {
    static void addTo(Advised proxy) {
        if (!proxy.isFrozen()) {
            proxy.addAdvisor(0, new DefaultPointcutAdvisor(new SuspendingCallInterceptor()));
        }
    }

    @Override
    @SuppressWarnings("fermata:plain-call") // As written, a suspending method is an ordinary one.
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        Method method = invocation.getMethod();
        if (Twins.suspends(method) && invocation instanceof ReflectiveMethodInvocation through) {
            Advised proxy = (Advised) through.getProxy();
            Object target = invocation.getThis();
            Plan plan = Plan.of(proxy, method, target == null ? null : target.getClass());
            if (plan.has(Kind.REACTIVE) || plan.has(Kind.EXCHANGE)) {
                return new Call(proxy, method, invocation.getArguments(), true).run();
            }
        }
        return invocation.proceed();
    }
}
