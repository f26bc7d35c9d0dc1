package dev.fermata.linkage;

import dev.fermata.companions.Companions;
import java.lang.reflect.Proxy;

/** Tells the classes that a framework has made from those that a person wrote. Only their names, flags and files can. */
final class GeneratedClasses {
    private GeneratedClasses() {}

    static boolean isLambda(Class<?> type) {
        return type.isHidden() && type.getName().contains("$$Lambda");
    }

    /** A proxy, a subclass with advice, or a mock. It may have copied the annotations of what it overrides. */
    static boolean isGenerated(Class<?> type) {
        if (isLambda(type)) {
            return false;
        }
        String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
        return Proxy.isProxyClass(type)
                || type.isSynthetic()
                || ((name.endsWith("_ClientProxy") // Quarkus
                                || name.endsWith("_Subclass")
                                || (name.contains("$") && type.getEnclosingClass() == null)
                                || (extendsOneWithFile(type) && !hasFile(type)))
                        && Companions.of(type) == null);
    }

    private static boolean hasFile(Class<?> type) {
        return type.getResource("/" + type.getName().replace('.', '/') + ".class") != null;
    }

    /** A whole program may be compiled in memory, so to have no file says nothing by itself. */
    private static boolean extendsOneWithFile(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent != null && parent.getClassLoader() != null && hasFile(parent);
    }

    /** Mocking libraries keep their stubbing by thread, so a mock must be called on its caller's. */
    static boolean isProxy(Class<?> type) {
        return isGenerated(type) && !type.getName().matches(".*\\$.*Mock.*");
    }
}
