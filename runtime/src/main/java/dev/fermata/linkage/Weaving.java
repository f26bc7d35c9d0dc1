package dev.fermata.linkage;

import dev.fermata.convention.Convention;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a class whose bytecode has been changed since javac wrote it. The change is in the methods as written, so their
 * machines would run without it.
 */
final class Weaving {
    private static final String ASPECTJ = "AspectJ";

    /** The beginnings of the names of the methods that each enhancer adds to an entity. */
    private static final Map<String, String> ENHANCERS = Map.of(
            "$$_hibernate_", "Hibernate's bytecode enhancement",
            "_persistence_get_", "EclipseLink",
            "_ebean_get_", "Ebean");

    /** One of these is on the class path of any woven class. */
    private static final List<String> WITNESSES = List.of(
            "org.aspectj.lang.NoAspectBoundException",
            "org.hibernate.engine.spi.Managed",
            "org.eclipse.persistence.internal.weaving.PersistenceWeaved",
            "io.ebean.bean.EntityBean");

    private static final Map<ClassLoader, Boolean> IS_POSSIBLE = Collections.synchronizedMap(new WeakHashMap<>());

    private Weaving() {}

    /** @throws LinkageError if the class that {@code companion} was written for is woven */
    static void refuseHostOf(Class<?> companion) {
        if (isPossible(companion.getClassLoader())) {
            String name = companion.getName();
            int simple = name.lastIndexOf('.') + 1;
            Class<?> host = hostNamed(
                    name.substring(
                            0, name.length() - Convention.companion(List.of()).length()),
                    simple,
                    companion);
            String refusal = host == null ? null : refusalOf(host);
            if (refusal != null) {
                throw new LinkageError(refusal);
            }
        }
    }

    /** Each underscore after {@code from} may stand for a level of nesting. */
    private static @Nullable Class<?> hostNamed(String name, int from, Class<?> companion) {
        int next = name.indexOf('_', from);
        if (next < 0) {
            return load(name, companion.getClassLoader());
        }
        Class<?> nested = load(name.substring(0, next), companion.getClassLoader()) == null
                ? null
                : hostNamed(name.substring(0, next) + '$' + name.substring(next + 1), next + 1, companion);
        return nested != null ? nested : hostNamed(name, next + 1, companion);
    }

    /** The message for {@code type}; null if it is not woven, or has no suspending method with a body. */
    static @Nullable String refusalOf(Class<?> type) {
        Method[] methods;
        try {
            methods = isPossible(type.getClassLoader()) ? type.getDeclaredMethods() : new Method[0];
        } catch (NoClassDefFoundError lacksAnOptionalDependency) {
            return hasAdvice(type) ? message(type, "its suspending methods", ASPECTJ) : null;
        }
        String suspending = Stream.of(methods)
                .filter(method -> Declaration.isMarked(method) && !Modifier.isAbstract(method.getModifiers()))
                .map(method -> type.getSimpleName() + "." + method.getName())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        String weaver = suspending.isEmpty() ? null : weaverOf(type, methods);
        return weaver == null ? null : message(type, suspending, weaver);
    }

    private static String message(Class<?> type, String methods, String weaver) {
        return type.getName() + " is woven by " + weaver + ", and the state machines of " + methods
                + " would run without what that has added. Move the suspending methods to a class that is not woven"
                + (weaver.equals(ASPECTJ) ? ", and give them their advice through a proxy." : ", such as a service.");
    }

    private static @Nullable String weaverOf(Class<?> type, Method[] methods) {
        for (Method method : methods) {
            String name = method.getName();
            if (name.contains("_aroundBody") || name.equals("ajc$preClinit")) {
                return ASPECTJ;
            }
            for (Map.Entry<String, String> enhancer : ENHANCERS.entrySet()) {
                if (name.startsWith(enhancer.getKey())) {
                    return enhancer.getValue();
                }
            }
        }
        return hasAdvice(type) ? ASPECTJ : null;
    }

    /** Advice before or after a method may add no member at all, only a call of its aspect's {@code aspectOf}. */
    private static boolean hasAdvice(Class<?> type) {
        String file = type.getName().replace('.', '/');
        try (InputStream in = type.getResourceAsStream("/" + file + ".class")) {
            return in != null
                    && new String(asLoaded(type, file, in.readAllBytes()), StandardCharsets.ISO_8859_1)
                            .contains("\1\0\10aspectOf");
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("Could not find out whether AspectJ has woven " + type.getName(), e);
        }
    }

    /** The JVM does not show what a weaver has made of a class while loading it, so the weaver is asked again. */
    private static byte[] asLoaded(Class<?> type, String file, byte[] compiled) throws ReflectiveOperationException {
        Class<?> weaver = load("org.aspectj.weaver.loadtime.Aj", type.getClassLoader());
        if (weaver == null || !isAtWork(weaver)) {
            return compiled;
        }
        Object woven = weaver.getMethod(
                        "preProcess", String.class, byte[].class, ClassLoader.class, ProtectionDomain.class)
                .invoke(
                        weaver.getConstructor().newInstance(),
                        file,
                        compiled,
                        type.getClassLoader(),
                        type.getProtectionDomain());
        return woven == null ? compiled : (byte[]) woven;
    }

    /** The weaver's jar is also there for Spring's proxies, and to ask it then would set it to work. */
    private static boolean isAtWork(Class<?> weaver) throws ReflectiveOperationException {
        for (Class<?> type : weaver.getDeclaredClasses()) {
            for (Field field : type.getDeclaredFields()) {
                // Its count leaves out the loader that it is in itself.
                if (field.getName().equals("myClassLoaderAdaptor")
                        && field.trySetAccessible()
                        && field.get(null) != null) {
                    return true;
                }
            }
        }
        return (int) weaver.getMethod("getActiveAdaptorCount").invoke(null) > 0;
    }

    private static boolean isPossible(@Nullable ClassLoader loader) {
        Boolean known = IS_POSSIBLE.get(loader);
        if (known == null) {
            known = false;
            for (String witness : WITNESSES) {
                known |= load(witness, loader) != null;
            }
            IS_POSSIBLE.put(loader, known);
        }
        return known;
    }

    private static @Nullable Class<?> load(String name, @Nullable ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return null;
        }
    }
}
