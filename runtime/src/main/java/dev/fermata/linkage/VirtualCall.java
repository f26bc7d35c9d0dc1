package dev.fermata.linkage;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * The call site of one overridable suspending method. It looks the receiver's class up in a table of targets. A class
 * that comes often gets a guard in front of the table, through which the JIT inlines its target as it would a plain
 * override.
 */
public final class VirtualCall {
    /** A new guard throws compiled code away, so a class that is seen only while the program starts gets none. */
    private static final int CALLS_BEFORE_A_GUARD = 100;

    private static final int MOST_GUARDS = 8;

    private static final MethodHandle SELECT;
    private static final MethodHandle HAS_CLASS;

    static {
        try {
            Lookup own = MethodHandles.lookup();
            SELECT = own.findVirtual(VirtualCall.class, "select", methodType(MethodHandle.class, Object.class));
            HAS_CLASS =
                    own.findStatic(VirtualCall.class, "hasClass", methodType(boolean.class, Class.class, Object.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Keep a shrinker from renaming the methods of VirtualCall", e);
        }
    }

    /** It is stored in the receiver's class, and so must not refer to the call site. Threads may race for its fields. */
    private static final class Entry {
        final MethodHandle target;

        @Nullable
        MethodHandle forMocks;

        int calls;

        Entry(MethodHandle target) {
            this.target = target;
        }
    }

    private final Targets targets;
    private final @Nullable ClassLoader callersLoader;
    private final MutableCallSite site;

    private final ClassValue<Entry> table = new ClassValue<>() {
        @Override
        protected Entry computeValue(Class<?> receiver) {
            return new Entry(targets.of(receiver));
        }
    };

    /** Guarded by this. */
    private int guards;

    /**
     * For calls that {@code caller} makes of the method of {@code owner} with a signature such as
     * {@code save(String,int[])}.
     */
    public VirtualCall(Lookup caller, Class<?> owner, String signature) {
        this.targets = new Targets(caller, owner, signature);
        this.callersLoader = caller.lookupClass().getClassLoader();
        this.site = new MutableCallSite(targets.type);
        site.setTarget(MethodHandles.foldArguments(
                MethodHandles.exactInvoker(targets.type),
                SELECT.bindTo(this).asType(methodType(MethodHandle.class, owner))));
    }

    /**
     * The handle to keep in a constant. Its exact type is that of the method's twin in a companion: it takes the receiver,
     * the erased arguments and a continuation.
     */
    public MethodHandle invoker() {
        return site.dynamicInvoker();
    }

    @SuppressWarnings("UnusedMethod") // SELECT
    private MethodHandle select(Object receiver) {
        Class<?> type = receiver.getClass();
        Entry entry = table.get(type);
        if (Mocks.ARE_POSSIBLE && Mocks.is(receiver)) {
            MethodHandle known = entry.forMocks;
            if (known == null) {
                known = targets.methodItself(type);
                entry.forMocks = known;
            }
            return known;
        }
        if (entry.calls < CALLS_BEFORE_A_GUARD && ++entry.calls == CALLS_BEFORE_A_GUARD && outlivesCaller(type)) {
            addGuard(type, entry.target);
        }
        return entry.target;
    }

    /** A guard on any other class would keep its loader alive. */
    private boolean outlivesCaller(Class<?> type) {
        ClassLoader loader = callersLoader;
        while (loader != null && loader != type.getClassLoader()) {
            loader = loader.getParent();
        }
        return loader == type.getClassLoader();
    }

    private synchronized void addGuard(Class<?> type, MethodHandle target) {
        if (guards < MOST_GUARDS) {
            guards++;
            MethodHandle test = HAS_CLASS.bindTo(type).asType(methodType(boolean.class, targets.type.parameterType(0)));
            site.setTarget(MethodHandles.guardWithTest(test, target, site.getTarget()));
        }
    }

    /** A mock may have the class of a real object. */
    @SuppressWarnings("UnusedMethod") // HAS_CLASS
    private static boolean hasClass(Class<?> type, Object receiver) {
        return receiver.getClass() == type && !(Mocks.ARE_POSSIBLE && Mocks.is(receiver));
    }
}
