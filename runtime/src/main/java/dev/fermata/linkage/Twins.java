package dev.fermata.linkage;

import static java.util.Objects.requireNonNull;

import dev.fermata.convention.Convention;
import dev.fermata.core.Continuation;
import dev.fermata.core.MissingStateMachineError;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds twins by reflection, for a framework that is given a {@code Method}. The method's package must be open. */
public final class Twins {
    private Twins() {}

    /**
     * Whether {@code method} suspends.
     *
     * @param method any method
     * @return true if it is marked {@code @Suspend}, {@code @Step}, {@code @Undo} or {@code @Generator}
     */
    public static boolean suspends(Method method) {
        return Declaration.isMarked(method);
    }

    /**
     * What calls {@code method} as a machine would, so that an override or a proxy is reached. Keep the result.
     *
     * @param method a method that suspends; for a static one the receiver is ignored
     * @return its twin
     */
    public static Twin of(Method method) {
        Twin generated = inCompanion(method, method.getName());
        if (generated != null) {
            return generated;
        }
        if (!Modifier.isAbstract(method.getModifiers())) {
            throw missing(method);
        }
        VirtualCall overrides =
                new VirtualCall(method.getDeclaringClass(), method.getName(), method.getParameterTypes());
        method.setAccessible(true);
        return (self, arguments, completion) -> {
            Twin override = overrides.select(self);
            return override == VirtualCall.PLAIN
                    ? invoke(method, self, arguments)
                    : override.call(self, arguments, completion);
        };
    }

    /**
     * What runs the body of {@code method} whatever its receiver's class, as a call through {@code super} does.
     *
     * @param method a method that suspends, has a body and can be overridden
     * @return that twin
     */
    public static Twin ofBody(Method method) {
        Twin generated = inCompanion(method, Convention.ownTwin(method.getName(), true));
        if (generated == null) {
            throw missing(method);
        }
        return generated;
    }

    private static @Nullable Twin inCompanion(Method method, String name) {
        Class<?> home = method.getDeclaringClass();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        List<Class<?>> types = new ArrayList<>(isStatic ? List.of() : List.of(home));
        types.addAll(List.of(method.getParameterTypes()));
        types.add(Continuation.class);
        Method twin;
        try {
            twin = Class.forName(Convention.companion(home), true, home.getClassLoader())
                    .getDeclaredMethod(name, types.toArray(new Class<?>[0]));
        } catch (ClassNotFoundException | NoSuchMethodException absent) {
            return null;
        }
        twin.setAccessible(true);
        int first = isStatic ? 0 : 1;
        return (self, arguments, completion) -> {
            @Nullable Object[] all = new Object[first + arguments.length + 1];
            all[0] = self;
            System.arraycopy(arguments, 0, all, first, arguments.length);
            all[all.length - 1] = completion;
            return invoke(twin, null, all);
        };
    }

    /** Calls {@code method}, and throws what that throws. */
    static @Nullable Object invoke(Method method, @Nullable Object receiver, @Nullable Object[] arguments)
            throws Throwable {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static MissingStateMachineError missing(Method method) {
        return new MissingStateMachineError(method.getDeclaringClass().getName() + "." + method.getName());
    }
}
