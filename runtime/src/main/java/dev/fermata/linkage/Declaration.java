package dev.fermata.linkage;

import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Step;
import dev.fermata.annotation.Suspend;
import dev.fermata.annotation.Undo;
import dev.fermata.convention.Convention;
import dev.fermata.core.Continuation;
import dev.fermata.core.MissingStateMachineError;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method as a class declares it. Its types are names, since their classes may be absent.
 *
 * @param reflected null if its class has a method whose types cannot be loaded
 */
record Declaration(
        Class<?> home,
        String name,
        String descriptor,
        List<String> parameters,
        int modifiers,
        boolean suspends,
        @Nullable Method reflected) {
    static final List<Class<? extends Annotation>> MARKS =
            List.of(Suspend.class, Step.class, Undo.class, Generator.class);

    /** The methods of this name in {@code type}, without bridges, on which javac repeats their targets' annotations. */
    static List<Declaration> allIn(Class<?> type, String name) {
        Method[] methods;
        try {
            methods = type.getDeclaredMethods();
        } catch (NoClassDefFoundError absent) {
            ClassFile file = ClassFile.of(type);
            if (file == null) {
                throw absent;
            }
            return file.declarations(name);
        }
        List<Declaration> found = new ArrayList<>();
        for (Method method : methods) {
            if (method.getName().equals(name) && !method.isBridge() && !Modifier.isStatic(method.getModifiers())) {
                found.add(of(method));
            }
        }
        return found;
    }

    static Declaration of(Method method) {
        return new Declaration(
                method.getDeclaringClass(),
                method.getName(),
                MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                        .descriptorString(),
                namesOf(method.getParameterTypes()),
                method.getModifiers(),
                isMarked(method),
                method);
    }

    static boolean isMarked(Method method) {
        for (Class<? extends Annotation> mark : MARKS) {
            if (method.isAnnotationPresent(mark)) {
                return true;
            }
        }
        return false;
    }

    static List<String> namesOf(Class<?>... types) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : types) {
            names.add(type.getTypeName());
        }
        return names;
    }

    String signature() {
        return Convention.signature(name, parameters);
    }

    boolean is(int modifier) {
        return (modifiers & modifier) != 0;
    }

    /** The type of this method, without a receiver. */
    MethodType type() {
        return MethodType.fromMethodDescriptorString(descriptor, home.getClassLoader());
    }

    /** The type of a twin of this method, without a receiver. */
    MethodType twinType() {
        return twinType(home, signature());
    }

    /** The same for the method of {@code home} with this signature. */
    static MethodType twinType(Class<?> home, String signature) {
        List<Class<?>> parameters = new ArrayList<>();
        for (String name : Convention.parametersOf(signature)) {
            parameters.add(classNamed(name, home));
        }
        parameters.add(Continuation.class);
        return MethodType.methodType(Object.class, parameters);
    }

    static Class<?> classNamed(String name, Class<?> seenFrom) {
        if (name.endsWith("[]")) {
            return classNamed(name.substring(0, name.length() - 2), seenFrom).arrayType();
        }
        Class<?> primitive = Convention.primitive(name);
        try {
            return primitive != null ? primitive : Class.forName(name, false, seenFrom.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw (NoClassDefFoundError) new NoClassDefFoundError(name).initCause(e);
        }
    }

    /** Whether the class declares an overload that takes a continuation as well. */
    boolean hasHandWrittenTwin() {
        List<String> wanted = new ArrayList<>(parameters);
        wanted.add(Continuation.class.getName());
        for (Declaration other : allIn(home, name)) {
            if (other.parameters.equals(wanted)) {
                return true;
            }
        }
        return false;
    }

    MissingStateMachineError withoutMachine() {
        return new MissingStateMachineError(home.getName() + "." + name);
    }
}
