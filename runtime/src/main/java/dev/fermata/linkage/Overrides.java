package dev.fermata.linkage;

import dev.fermata.convention.Convention;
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
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Java's rules of overriding (JLS 8.4.8), applied to loaded classes. It reads declarations, which needs no access. */
final class Overrides {
    private Overrides() {}

    /** The method with this signature that {@code type} declares or inherits, as the JVM resolves a call. */
    static Declaration resolve(Class<?> type, String signature) {
        String name = Convention.methodOf(signature);
        Declaration best = null;
        for (Class<?> home : supertypes(type, new LinkedHashSet<>())) {
            for (Declaration method : Declaration.allIn(home, name)) {
                if (method.signature().equals(signature) && (best == null || precedes(method, best))) {
                    best = method;
                }
            }
            if (best != null && home == type) {
                break;
            }
        }
        if (best == null) {
            throw new NoSuchMethodError(type.getName() + " no longer has " + signature + "; recompile its callers");
        }
        return best;
    }

    /** The method that a call of {@code declared} runs on an instance of {@code receiver}. */
    static Declaration mostSpecific(Declaration declared, Class<?> receiver) {
        List<Declaration> candidates = new ArrayList<>();
        for (Class<?> type : supertypes(receiver, new LinkedHashSet<>())) {
            for (Declaration method : Declaration.allIn(type, declared.name())) {
                if (method.parameters().size() == declared.parameters().size() && !method.is(Modifier.PRIVATE)) {
                    candidates.add(method);
                }
            }
        }

        // Overriding is transitive, also where one step alone would not hold: across packages, or through erasure.
        List<Declaration> family = new ArrayList<>(List.of(declared));
        Declaration best = declared;
        for (int i = 0; i < family.size(); i++) {
            for (Iterator<Declaration> rest = candidates.iterator(); rest.hasNext(); ) {
                Declaration candidate = rest.next();
                if (overrides(candidate, family.get(i), receiver)) {
                    rest.remove();
                    family.add(candidate);
                    best = precedes(candidate, best) ? candidate : best;
                }
            }
        }
        return best;
    }

    static Set<Class<?>> supertypes(@Nullable Class<?> type, Set<Class<?>> found) {
        if (type != null && found.add(type)) {
            supertypes(type.getSuperclass(), found);
            for (Class<?> implemented : type.getInterfaces()) {
                supertypes(implemented, found);
            }
        }
        return found;
    }

    /** A class's method goes before an interface's, and a subtype's before its supertype's. */
    private static boolean precedes(Declaration one, Declaration other) {
        Class<?> home = one.home();
        Class<?> otherHome = other.home();
        return home.isInterface() == otherHome.isInterface()
                ? otherHome.isAssignableFrom(home)
                : otherHome.isInterface();
    }

    private static boolean overrides(Declaration method, Declaration base, Class<?> receiver) {
        Class<?> home = method.home();
        Class<?> baseHome = base.home();
        boolean packagePrivate = !base.is(Modifier.PUBLIC | Modifier.PROTECTED);
        if (home == baseHome || (packagePrivate && !home.getPackageName().equals(baseHome.getPackageName()))) {
            return false;
        }
        if (baseHome.isAssignableFrom(home)) {
            return haveSameParameters(method, base, home);
        }
        // An inherited method can implement an interface that only a subclass declares.
        return baseHome.isInterface()
                && !home.isInterface()
                && method.is(Modifier.PUBLIC)
                && haveSameParameters(method, base, receiver);
    }

    /** As members of {@code subtype}. Where an absent class hides the generic types, javac's bridges tell. */
    private static boolean haveSameParameters(Declaration method, Declaration base, Class<?> subtype) {
        if (method.parameters().equals(base.parameters())) {
            return true;
        }
        Method reflected = method.reflected();
        Method reflectedBase = base.reflected();
        if (reflected != null && reflectedBase != null) {
            try {
                return parameters(reflected, subtype).equals(parameters(reflectedBase, subtype));
            } catch (TypeNotPresentException | NoClassDefFoundError absent) {
                return isBridged(method, base, subtype);
            }
        }
        return isBridged(method, base, subtype);
    }

    private static boolean isBridged(Declaration method, Declaration base, Class<?> subtype) {
        for (Class<?> type : supertypes(subtype, new LinkedHashSet<>())) {
            ClassFile file = base.home().isAssignableFrom(type) ? ClassFile.of(type) : null;
            if (file != null && file.bridges(base, method)) {
                return true;
            }
        }
        return false;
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
