package dev.fermata.spring.web;

import dev.fermata.Block;
import dev.fermata.core.Continuation;
import dev.fermata.linkage.Frames;
import dev.fermata.linkage.Twin;
import dev.fermata.linkage.Twins;
import java.lang.reflect.Method;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ConcurrentReferenceHashMap;

/** A call of a suspending handler, which goes through its bean's proxy if there is one. */
final class Invocation extends Block<@Nullable Object, Throwable> {
    private static final Map<Method, Twin> TWINS = new ConcurrentReferenceHashMap<>();

    private final Object bean;
    private final Method method;
    final @Nullable Object[] arguments;

    Invocation(Object bean, Method method, @Nullable Object[] arguments) {
        this.bean = bean;
        this.method = method;
        this.arguments = arguments;
    }

    @Override
    public @Nullable Object get(Continuation<? super @Nullable Object> completion) throws Throwable {
        return TWINS.computeIfAbsent(method, Twins::of).call(bean, arguments, Frames.expecting(completion));
    }

    @Override
    protected @Nullable Object asWritten() throws Throwable {
        return AopUtils.invokeJoinpointUsingReflection(bean, method, arguments);
    }
}
