package dev.fermata.companions;

import dev.fermata.convention.Convention;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The rights that each companion hands over when it is initialised. With them the runtime reaches twins and frames in a
 * package that its module neither opens nor exports.
 */
public final class Companions {
    private static final ClassValue<AtomicReference<@Nullable Lookup>> RIGHTS = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable Lookup> computeValue(Class<?> companion) {
            return new AtomicReference<>();
        }
    };

    private Companions() {}

    public static void register(Lookup companion) {
        if (!companion.hasFullPrivilegeAccess()) {
            throw new IllegalArgumentException(companion + " is not the companion's own lookup");
        }
        RIGHTS.get(companion.lookupClass()).set(companion);
    }

    /** The rights of the companion of {@code type}, which this initialises; null if it has none. */
    public static @Nullable Lookup of(Class<?> type) {
        try {
            return RIGHTS.get(Class.forName(Convention.companion(type), true, type.getClassLoader()))
                    .get();
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** The rights of the companion in which {@code type} is nested; null if it is nested in none. */
    public static @Nullable Lookup around(Class<?> type) {
        return RIGHTS.get(type.getNestHost()).get();
    }

    /** The most that the runtime may do in {@code type}: all that it may itself, or else what any module may. */
    public static Lookup rightsIn(Class<?> type) throws IllegalAccessException {
        Lookup around = around(type);
        Lookup companion = around != null ? around : of(type);
        Module runtime = Companions.class.getModule().addReads(type.getModule());
        return companion != null || type.getModule().isOpen(type.getPackageName(), runtime)
                ? MethodHandles.privateLookupIn(type, companion != null ? companion : MethodHandles.lookup())
                : MethodHandles.lookup();
    }
}
