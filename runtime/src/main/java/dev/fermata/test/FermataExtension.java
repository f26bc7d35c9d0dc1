package dev.fermata.test;

import dev.fermata.Block;
import dev.fermata.Coroutines;
import dev.fermata.annotation.Suspend;
import dev.fermata.convention.Convention;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.generated.EntryPoints;
import dev.fermata.written.AsWrittenMode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestInstances;
import org.opentest4j.TestAbortedException;

/**
 * Runs each {@code @Suspend} test and life-cycle method on {@link VirtualTime}. A test shares its clock with its
 * {@code @BeforeEach} and {@code @AfterEach} methods, and any of them, or the constructor, gets it by
 * declaring a parameter of that type. If a {@code @BeforeAll} method does, all tests of the class share that clock. A failure in any scope on that clock fails the test. {@link RealTime} asks for no such clock.
 */
public final class FermataExtension implements InvocationInterceptor, ParameterResolver, AfterEachCallback {
    /** The key of the clock that a {@code @BeforeAll} method has taken. */
    private static final Object OF_CLASS = new Object();

    /** For JUnit. */
    public FermataExtension() {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == VirtualTime.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (parameter.getDeclaringExecutable() instanceof Constructor) {
            // The test has no context yet. One in an inner class shares the clock of the instance around it.
            return parameter.getTarget().map(outer -> clockOf(outer, context)).orElseGet(VirtualTime::new);
        }
        if (isInRealTime(context)) {
            throw new ParameterResolutionException("A test with @RealTime has no VirtualTime. Remove one of the two.");
        }
        VirtualTime clock = clock(context);
        if (context.getTestMethod().isEmpty()) {
            store(context).put(OF_CLASS, clock);
        }
        return clock;
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        if (call.getExecutable().isAnnotationPresent(Suspend.class)) {
            throw new ExtensionConfigurationException(
                    "A @TestFactory cannot suspend, since its tests run after it has"
                            + " returned. Use a @ParameterizedTest, or call new VirtualTime().run(block) in each dynamic test.");
        }
        return invocation.proceed();
    }

    @Override
    public <T> T interceptTestClassConstructor(
            Invocation<T> invocation, ReflectiveInvocationContext<Constructor<T>> call, ExtensionContext context)
            throws Throwable {
        T instance = invocation.proceed();
        for (Object argument : call.getArguments()) {
            if (argument instanceof VirtualTime clock) {
                store(context).put(new Identity(instance), clock);
            }
        }
        return instance;
    }

    /** A plain test, or a task that is due, may have left a failure on the clock. */
    @Override
    public void afterEach(ExtensionContext context) {
        clock(context).endTest();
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
        Block<?, ?> block;
        if (invocation.getClass().getSimpleName().equals("ValidatingInvocation")) {
            invocation.skip();
            block = entryPoint(call);
        } else {
            // Skipping would skip the interceptors after this one too, and they can only call the method itself.
            block = EntryPoints.block(c -> AsWrittenMode.run(invocation::proceed, c));
        }
        VirtualTime clock = clock(context);
        try {
            if (isInRealTime(context)) {
                Coroutines.runBlocking(clock.collector(), block);
                clock.throwFailures(null);
            } else {
                clock.run(block);
            }
        } catch (TestAbortedException aborted) {
            // A failed assumption must not hide a failure elsewhere.
            throw aborted.getSuppressed().length > 0 ? aborted.getSuppressed()[0] : aborted;
        }
    }

    private static boolean isInRealTime(ExtensionContext context) {
        return context.getElement()
                        .filter(element -> element.isAnnotationPresent(RealTime.class))
                        .isPresent()
                || context.getParent().filter(FermataExtension::isInRealTime).isPresent();
    }

    private static Block<?, ?> entryPoint(ReflectiveInvocationContext<Method> call)
            throws ReflectiveOperationException {
        Method method = call.getExecutable();
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        List<Object> arguments = new ArrayList<>(call.getArguments());
        if (!Modifier.isStatic(method.getModifiers())) {
            types.add(0, method.getDeclaringClass());
            arguments.add(0, call.getTarget().orElseThrow());
        }
        Method entryPoint = companionOf(method).getDeclaredMethod(method.getName(), types.toArray(new Class<?>[0]));
        entryPoint.setAccessible(true);
        return (Block<?, ?>) entryPoint.invoke(null, arguments.toArray());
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
        for (Object instance :
                context.getTestInstances().map(TestInstances::getAllInstances).orElse(List.of())) {
            VirtualTime given = clockOf(instance, context);
            if (given != null) {
                return given;
            }
        }
        VirtualTime shared = store(context).get(OF_CLASS, VirtualTime.class);
        if (shared != null) {
            return shared;
        }
        // A store also answers from that of the class, so the key tells the two apart.
        return store(context)
                .getOrComputeIfAbsent(context.getUniqueId(), unused -> new VirtualTime(), VirtualTime.class);
    }

    /** The one that the constructor of {@code instance} was given. */
    private static @Nullable VirtualTime clockOf(Object instance, ExtensionContext context) {
        return store(context).get(new Identity(instance), VirtualTime.class);
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
        return context.getStore(ExtensionContext.Namespace.create(FermataExtension.class));
    }

    private record Identity(Object instance) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Identity that && that.instance == instance;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(instance);
        }
    }
}
