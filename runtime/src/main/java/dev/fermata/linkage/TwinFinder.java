package dev.fermata.linkage;

import dev.fermata.companions.Companions;
import dev.fermata.convention.Convention;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.core.SuspendLambda;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the twin that runs the body of a declaration. Calls through a supertype, through {@code super} and through
 * reflection all end here. Each handle takes the receiver, the arguments and a continuation.
 */
final class TwinFinder {
    private TwinFinder() {}

    /** Whether a call of {@code method} must run that method itself, since it has no twin and needs none. */
    static boolean isPlain(Declaration method) {
        return !isOfLambda(method)
                && (!method.suspends()
                        || GeneratedClasses.isGenerated(method.home())
                        || (method.is(Modifier.ABSTRACT) && !method.hasHandWrittenTwin()));
    }

    /** The twin of a method that is not {@linkplain #isPlain plain}. */
    static MethodHandle of(Declaration method) {
        Class<?> home = method.home();
        if (isOfLambda(method) || method.hasHandWrittenTwin()) {
            try {
                String name = isOfLambda(method) ? Convention.LAMBDA_TWIN : method.name();
                MethodHandle twin = Companions.rightsIn(home).findVirtual(home, name, method.twinType());
                return isOfLambda(method) ? twin : carrying(twin, home);
            } catch (ReflectiveOperationException e) {
                throw method.withoutMachine();
            }
        }
        boolean isOverridable = !method.is(Modifier.FINAL) && !Modifier.isFinal(home.getModifiers());
        MethodHandle twin = generated(
                home,
                Convention.ownTwin(method.name(), isOverridable),
                method.twinType().insertParameterTypes(0, home));
        if (twin == null) {
            throw method.withoutMachine();
        }
        return twin;
    }

    /** A hand-written twin may hand its continuation to anyone. */
    static MethodHandle carrying(MethodHandle twin, Class<?> home) throws ReflectiveOperationException {
        if (Convention.takesCarriedValues(home.getPackageName())) {
            return twin;
        }
        MethodType filter = MethodType.methodType(Continuation.class, Continuation.class);
        return MethodHandles.filterArguments(
                twin,
                twin.type().parameterCount() - 1,
                MethodHandles.lookup().findStatic(CarryingFrame.class, "carrying", filter));
    }

    /** A static method of the companion of {@code home}; null if there is none. */
    static @Nullable MethodHandle generated(Class<?> home, String name, MethodType type) {
        Lookup companion = Companions.of(home);
        try {
            return companion == null
                    ? null
                    : companion
                            .findStatic(companion.lookupClass(), name, spelt(type, name, companion.lookupClass()))
                            .asType(type);
        } catch (ReflectiveOperationException staleCompanion) {
            return null;
        }
    }

    /** The type with which a twin is declared: it has a supertype in place of a class that its companion may not name. */
    private static MethodType spelt(MethodType type, String name, Class<?> companion) {
        boolean mayDiffer = false;
        for (Class<?> parameter : type.parameterArray()) {
            mayDiffer |= isHidden(parameter, companion);
        }
        for (Method twin : mayDiffer ? companion.getDeclaredMethods() : new Method[0]) {
            Class<?>[] declared = twin.getParameterTypes();
            boolean fits = twin.getName().equals(name) && declared.length == type.parameterCount();
            for (int i = 0; fits && i < declared.length; i++) {
                Class<?> real = type.parameterType(i);
                fits = isHidden(real, companion) ? declared[i].isAssignableFrom(real) : declared[i] == real;
            }
            if (fits) {
                return MethodType.methodType(Object.class, declared);
            }
        }
        return type;
    }

    private static boolean isHidden(@Nullable Class<?> type, Class<?> companion) {
        if (type == null || type.isArray()) {
            return type != null && isHidden(type.getComponentType(), companion);
        }
        int modifiers = type.getModifiers();
        return Modifier.isPrivate(modifiers)
                || !(Modifier.isPublic(modifiers) || type.getPackageName().equals(companion.getPackageName()))
                || (type.getName().contains("$") && isHidden(type.getDeclaringClass(), companion));
    }

    /** A plain method in the form of a twin, which has no use for its continuation. */
    static MethodHandle answeringAtOnce(MethodHandle method) {
        return MethodHandles.dropArguments(method.asFixedArity(), method.type().parameterCount(), Continuation.class);
    }

    private static boolean isOfLambda(Declaration method) {
        return SuspendLambda.class.isAssignableFrom(method.home());
    }
}
