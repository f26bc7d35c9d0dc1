package dev.fermata.spring.proxy;

import dev.fermata.core.Continuation;
import dev.fermata.linkage.ProxyHandler;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.SpringProxy;
import org.springframework.aop.framework.Advised;

/** Takes the suspending calls on Spring's proxies, of both kinds. The runtime finds it as a service. */
public final class SpringProxies implements ProxyHandler {
    /** For the service loader. */
    public SpringProxies() {}

    @Override
    public boolean claims(Class<?> type) {
        return Advised.class.isAssignableFrom(type) && SpringProxy.class.isAssignableFrom(type);
    }

    @Override
    public @Nullable Object call(
            Object proxy, Method method, @Nullable Object[] arguments, Continuation<@Nullable Object> completion)
            throws Throwable {
        return CallCoroutines.run(new Call((Advised) proxy, method, arguments), completion);
    }
}
