package dev.fermata.linkage;

import dev.fermata.companions.Companions;
import java.lang.reflect.Proxy;

/** Tells the classes that a framework has made from those that a person wrote. Only their names and flags can. */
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
                                || (name.contains("$") && type.getEnclosingClass() == null))
                        && Companions.of(type) == null);
    }

    /** Mocking libraries keep their stubbing by thread, so a mock must be called on its caller's. */
    static boolean isProxy(Class<?> type) {
        return isGenerated(type) && !type.getName().matches(".*\\$.*Mock.*");
    }
}
