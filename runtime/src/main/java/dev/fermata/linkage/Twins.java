package dev.fermata.linkage;

import dev.fermata.companions.Companions;
import dev.fermata.core.Continuation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.function.Predicate;

/** Finds twins by reflection, for a framework that is given a {@code Method}. */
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
        Class<?> home = method.getDeclaringClass();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Declaration declared = Declaration.of(method);
        MethodType type = declared.twinType();
        MethodHandle twin =
                TwinFinder.generated(home, method.getName(), isStatic ? type : type.insertParameterTypes(0, home));
        if (twin != null) {
            return spreading(isStatic ? MethodHandles.dropArguments(twin, 0, Object.class) : twin);
        }
        if (!declared.is(Modifier.ABSTRACT)) {
            throw declared.withoutMachine();
        }
        try {
            return spreading(new VirtualCall(Companions.rightsIn(home), home, declared.signature()).invoker());
        } catch (IllegalAccessException e) {
            throw new LinkageError("Compile " + home.getName() + " with fermata-processor", e);
        }
    }

    /**
     * What runs the body of {@code method} whatever its receiver's class, as a call through {@code super} does.
     *
     * @param method a method that suspends, has a body and can be overridden
     * @return that twin
     */
    public static Twin ofBody(Method method) {
        return spreading(TwinFinder.of(Declaration.of(method)));
    }

    /**
     * Tells the receivers whose own {@code method} is plain, so that a loop which calls it often can ask once, and then
     * call it without a continuation. In as-written mode none is plain.
     *
     * @param method a method that suspends and can be overridden
     * @return the test, to be kept
     */
    public static Predicate<Object> plainReceivers(Method method) {
        Targets targets = new Targets(
                MethodHandles.lookup(),
                method.getDeclaringClass(),
                Declaration.of(method).signature());
        ClassValue<Boolean> plain = new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> receiver) {
                return targets.isPlain(receiver);
            }
        };
        return receiver -> plain.get(receiver.getClass());
    }

    /**
     * Checks early what the first use of a class's companion would, for a framework that can refuse to start.
     *
     * @param type any class; its supertypes are checked too
     * @throws IllegalStateException if AspectJ or an enhancer of entities has changed one that has suspending methods
     */
    public static void requireUnwoven(Class<?> type) {
        for (Class<?> level : Overrides.supertypes(type, new LinkedHashSet<>())) {
            String refusal = Weaving.refusalOf(level);
            if (refusal != null) {
                throw new IllegalStateException(refusal);
            }
        }
    }

    /** {@code twin} takes the receiver, the arguments and a continuation. */
    static Twin spreading(MethodHandle twin) {
        MethodHandle spread = twin.asSpreader(1, Object[].class, twin.type().parameterCount() - 2)
                .asType(MethodType.methodType(Object.class, Object.class, Object[].class, Continuation.class));
        return (self, arguments, completion) -> spread.invokeExact(self, arguments, completion);
    }
}
