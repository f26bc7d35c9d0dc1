package dev.fermata.linkage;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Java's rules of overriding (JLS 8.4.8), applied to loaded classes. It reads declarations only, which needs no access
 * to them, and ignores bridges, on which javac repeats the annotations of their targets.
 */
final class Overrides {
    private Overrides() {}

    /** The method that a call of {@code declared} runs on an instance of {@code receiver}. */
    static Method mostSpecific(Method declared, Class<?> receiver) {
        List<Method> candidates = new ArrayList<>();
        for (Class<?> type : supertypes(receiver, new LinkedHashSet<>())) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(declared.getName())
                        && method.getParameterCount() == declared.getParameterCount()
                        && !method.isBridge()
                        && (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0) {
                    candidates.add(method);
                }
            }
        }
        // Overriding is transitive, also where one step alone would not hold: across packages, or through erasure.
        List<Method> family = new ArrayList<>(List.of(declared));
        for (int i = 0; i < family.size(); i++) {
            for (Method candidate : candidates) {
                if (!family.contains(candidate) && overrides(candidate, family.get(i), receiver)) {
                    family.add(candidate);
                }
            }
        }
        Method best = declared;
        for (Method method : family) {
            if (precedes(method, best)) {
                best = method;
            }
        }
        return best;
    }

    private static Set<Class<?>> supertypes(@Nullable Class<?> type, Set<Class<?>> found) {
        if (type != null && found.add(type)) {
            supertypes(type.getSuperclass(), found);
            for (Class<?> implemented : type.getInterfaces()) {
                supertypes(implemented, found);
            }
        }
        return found;
    }

    /** A class's method goes before an interface's, and a subtype's before its supertype's. */
    private static boolean precedes(Method one, Method other) {
        Class<?> home = one.getDeclaringClass();
        Class<?> otherHome = other.getDeclaringClass();
        return home.isInterface() == otherHome.isInterface()
                ? otherHome.isAssignableFrom(home)
                : otherHome.isInterface();
    }

    private static boolean overrides(Method method, Method base, Class<?> receiver) {
        Class<?> home = method.getDeclaringClass();
        Class<?> baseHome = base.getDeclaringClass();
        boolean packagePrivate = (base.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0;
        if (home == baseHome || (packagePrivate && !home.getPackageName().equals(baseHome.getPackageName()))) {
            return false;
        }
        if (baseHome.isAssignableFrom(home)) {
            return Arrays.equals(method.getParameterTypes(), base.getParameterTypes())
                    || parameters(method, home).equals(parameters(base, home));
        }
        // An inherited method can implement an interface that only a subclass declares.
        return baseHome.isInterface()
                && !home.isInterface()
                && Modifier.isPublic(method.getModifiers())
                && (Arrays.equals(method.getParameterTypes(), base.getParameterTypes())
                        || parameters(method, receiver).equals(parameters(base, receiver)));
    }

    /** The erased parameters of {@code method} as a member of {@code subtype}. */
    private static List<Class<?>> parameters(Method method, Class<?> subtype) {
        Map<Type, Class<?>> arguments = argumentsOf(method.getDeclaringClass(), subtype, Map.of());
        List<Class<?>> erased = new ArrayList<>();
        for (Type parameter : method.getGenericParameterTypes()) {
            erased.add(erase(parameter, arguments));
        }
        return erased;
    }

    /** Walks up from {@code type}, whose type variables stand for {@code known}, to those of {@code ancestor}. */
    private static Map<Type, Class<?>> argumentsOf(Class<?> ancestor, Class<?> type, Map<Type, Class<?>> known) {
        List<@Nullable Type> parents = new ArrayList<>(Arrays.asList(type.getGenericInterfaces()));
        parents.add(type.getGenericSuperclass());
        for (Type parent : parents) {
            if (parent != null && ancestor.isAssignableFrom(erase(parent, known))) {
                Map<Type, Class<?>> next = new HashMap<>();
                for (Type level = parent; level instanceof ParameterizedType generic; level = generic.getOwnerType()) {
                    Type[] variables = erase(generic, known).getTypeParameters();
                    for (int i = 0; i < variables.length; i++) {
                        next.put(variables[i], erase(generic.getActualTypeArguments()[i], known));
                    }
                }
                return argumentsOf(ancestor, erase(parent, known), next);
            }
        }
        return known;
    }

    private static Class<?> erase(Type type, Map<Type, Class<?>> arguments) {
        if (type instanceof ParameterizedType generic) {
            return (Class<?>) generic.getRawType();
        }
        if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType(), arguments).arrayType();
        }
        if (type instanceof TypeVariable<?> variable) {
            Class<?> argument = arguments.get(variable);
            return argument != null ? argument : erase(variable.getBounds()[0], arguments);
        }
        return type instanceof WildcardType wildcard ? erase(wildcard.getUpperBounds()[0], arguments) : (Class<?>) type;
    }
}
