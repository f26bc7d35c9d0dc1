package dev.fermata.spring.proxy;

import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ReflectiveMethodInvocation;

/** Spring's own invocation over one run of links, at whose end stands the rest of the call. */
final class Segment extends ReflectiveMethodInvocation {
    /** What follows the links, given the arguments that they chose. */
    interface Rest {
        @Nullable
        Object proceed(@Nullable Object[] arguments) throws Throwable;
    }

    private final Rest rest;

    Segment(Object proxy, @Nullable Object target, Plan plan, Plan.Run run, @Nullable Object[] arguments, Rest rest) {
        super(proxy, target, run.shown(), arguments, plan.targetClass, run.links());
        this.rest = rest;
    }

    @Override
    protected @Nullable Object invokeJoinpoint() throws Throwable {
        return rest.proceed(getArguments());
    }
}
