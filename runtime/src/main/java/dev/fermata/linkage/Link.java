package dev.fermata.linkage;

import dev.fermata.companions.Companions;
import dev.fermata.companions.LineTable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** What ties one companion to the runtime. Through it the companion reaches other classes, and the runtime its twins. */
public final class Link extends Members {
    private Link(Lookup companion, Class<?> host) {
        super(companion, host);
    }

    /** Lets the runtime reach the twins and frames of the companion whose own lookup this is. It fails if the user's class is woven. */
    public static void link(Lookup companion) {
        Companions.register(companion);
        Weaving.refuseHostOf(companion.lookupClass());
    }

    /** The same, for a companion that needs handles. They are found with the rights of {@code host}, its user's class. */
    public static Link link(Lookup companion, Class<?> host) {
        link(companion);
        return new Link(companion, host);
    }

    /** As {@link #virtual(Class, String)}, for a method of the host. */
    public @Nullable MethodHandle virtual(String signature) {
        return virtual(user, signature);
    }

    /**
     * The {@linkplain VirtualCall#invoker handle} that calls the most specific override of a method of {@code owner},
     * whose signature is such as {@code save(String,int[])}. It is null if the class of a parameter is absent.
     * The companion's other methods then still work, and a call of this one fails with the JVM's own error for that class.
     */
    public @Nullable MethodHandle virtual(Class<?> owner, String signature) {
        try {
            return new VirtualCall(companion, owner, signature).invoker();
        } catch (NoClassDefFoundError absent) {
            return null;
        }
    }

    /** The class of this binary name, which the companion may not write. It is not initialised. */
    public Class<?> type(String name) {
        return Declaration.classNamed(name, user);
    }

    /** Initialises the anonymous class that the companion's method of this name creates. */
    public void initializeClassIn(String method) {
        for (Class<?> type : companion.lookupClass().getNestMembers()) {
            Method around = type.getEnclosingMethod();
            if (around != null
                    && around.getDeclaringClass() == companion.lookupClass()
                    && around.getName().equals(method)) {
                Frames.initialize(type);
            }
        }
    }

    /** What {@code MethodHandles.lookup()} gives in the user's class. */
    public Lookup lookup() {
        try {
            return MethodHandles.privateLookupIn(user, companion);
        } catch (IllegalAccessException e) {
            throw new LinkageError(user.getName() + " is not in the module of its companion", e);
        }
    }

    /** Finds members with the rights of {@code user}, another class in the same module. */
    public Members seenFrom(Class<?> user) {
        return new Members(companion, user);
    }

    /** A place in the class that the companion was written for; null if the companion has lost its table of lines. */
    public @Nullable StackTraceElement location(String method, int line) {
        LineTable table = LineTable.of(companion.lookupClass());
        return table == null ? null : table.element(method, line);
    }
}
