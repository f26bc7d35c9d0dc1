package dev.fermata.test;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import dev.fermata.convention.Convention;
import dev.fermata.core.MissingStateMachineError;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Runs each {@code @Suspend} test and life-cycle method on {@link VirtualTime}. A test shares its clock with its
 * {@code @BeforeEach} and {@code @AfterEach} methods, and any of them gets it by declaring a parameter of that type.
 */
public final class FermataExtension implements InvocationInterceptor, ParameterResolver {
    /** For JUnit. */
    public FermataExtension() {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == VirtualTime.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return clock(context);
    }

    @Override
    public void interceptBeforeAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    @Override
    public void interceptAfterAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        run(invocation, call, context);
    }

    private static void run(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        Method method = call.getExecutable();
        if (!method.isAnnotationPresent(Suspend.class)) {
            invocation.proceed();
            return;
        }
        invocation.skip();
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        List<Object> arguments = new ArrayList<>(call.getArguments());
        if (!Modifier.isStatic(method.getModifiers())) {
            types.add(0, method.getDeclaringClass());
            arguments.add(0, call.getTarget().orElseThrow());
        }
        Method entryPoint = companionOf(method).getDeclaredMethod(method.getName(), types.toArray(new Class<?>[0]));
        entryPoint.setAccessible(true);
        clock(context).run((Block<?, ?>) entryPoint.invoke(null, arguments.toArray()));
    }

    private static Class<?> companionOf(Method method) {
        Class<?> type = method.getDeclaringClass();
        try {
            return Class.forName(Convention.companion(type), true, type.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new MissingStateMachineError(method.getDeclaringClass().getName() + "." + method.getName());
        }
    }

    private static VirtualTime clock(ExtensionContext context) {
        // A store also answers from that of the class, so the key tells the two apart.
        return context.getStore(ExtensionContext.Namespace.create(FermataExtension.class))
                .getOrComputeIfAbsent(context.getUniqueId(), unused -> new VirtualTime(), VirtualTime.class);
    }
}
