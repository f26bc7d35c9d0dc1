package dev.fermata.spring.proxy;

import dev.fermata.core.AsWritten;
import dev.fermata.linkage.InPlace;
import dev.fermata.linkage.Twins;
import java.lang.reflect.Method;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ReflectiveMethodInvocation;
import org.springframework.aop.support.DefaultPointcutAdvisor;

/** For a caller that runs as written, and so calls the proxy itself: this link gives an advised call the way that any other takes. */
final class SuspendingCallInterceptor implements MethodInterceptor {
    static void addTo(Advised proxy) {
        if (!proxy.isFrozen()) {
            proxy.addAdvisor(0, new DefaultPointcutAdvisor(new SuspendingCallInterceptor()));
        }
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        Method method = invocation.getMethod();
        if (Twins.suspends(method) && invocation instanceof ReflectiveMethodInvocation through) {
            Advised proxy = (Advised) through.getProxy();
            Object target = invocation.getThis();
            Plan plan = Plan.of(proxy, method, target == null ? null : target.getClass());
            if (InPlace.isWritten() ? !plan.runs.isEmpty() : plan.has(Kind.REACTIVE)) {
                Call call = new Call(proxy, method, invocation.getArguments());
                return AsWritten.<@Nullable Object>callTwin(completion -> CallCoroutines.run(call, completion));
            }
        }
        return invocation.proceed();
    }
}
