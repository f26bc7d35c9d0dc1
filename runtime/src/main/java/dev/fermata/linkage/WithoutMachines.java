package dev.fermata.linkage;

import static java.util.Objects.requireNonNull;

import dev.fermata.convention.Convention;
import dev.fermata.core.CarryingFrame;
import dev.fermata.core.Continuation;
import dev.fermata.written.AsWrittenMode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What ties a companion to the runtime if its compiler, such as Eclipse's, showed the processor no bodies. Each of its
 * twins runs the method itself, on a stack of its own.
 */
public final class WithoutMachines {
    /** A call of a method of the companion's own. */
    @FunctionalInterface
    public interface Code {
        /** Makes the call. */
        @Nullable
        Object run() throws Throwable;
    }

    private static final Set<Class<?>> COMPANIONS =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private final Class<?> host;
    private final Lookup rights;
    private final Map<String, MethodHandle> handles = new ConcurrentHashMap<>();

    private WithoutMachines(Lookup companion, Class<?> host) throws IllegalAccessException {
        this.host = host;
        this.rights = MethodHandles.privateLookupIn(host, companion);
    }

    /** As {@link Link#link(Lookup, Class)}. The first of a program says that it has no machines. */
    public static synchronized WithoutMachines link(Lookup companion, Class<?> host) {
        Link.link(companion);
        if (COMPANIONS.isEmpty()) {
            System.err.println("Fermata: " + host.getName()
                    + " was built by an editor, and has no state machines. Its suspending methods run as written, with a"
                    + " thread for each coroutine. Build with Maven or Gradle for the real thing.");
        }
        COMPANIONS.add(companion.lookupClass());
        AsWrittenMode.expect();
        try {
            return new WithoutMachines(companion, host);
        } catch (IllegalAccessException e) {
            throw new LinkageError(host.getName() + " is not in the module of its companion", e);
        }
    }

    static boolean is(Class<?> companion) {
        return COMPANIONS.contains(companion);
    }

    /** The twin of the host's method with this signature. The receiver, if there is one, is the first of the arguments. */
    public @Nullable Object run(String signature, @Nullable Object[] arguments, Continuation<?> completion) {
        if (Mocks.ARE_POSSIBLE
                && !Modifier.isStatic(find(signature).getModifiers())
                && Mocks.is(requireNonNull(arguments[0]))) {
            return call(signature, arguments);
        }
        return AsWrittenMode.run(() -> call(signature, arguments), completion);
    }

    /** The same, but it passes overrides by, as {@code super} does. */
    public @Nullable Object runOwn(String signature, @Nullable Object[] arguments, Continuation<?> completion) {
        return AsWrittenMode.run(
                () -> rights.unreflectSpecial(find(signature), host)
                        .asFixedArity()
                        .invokeWithArguments(arguments),
                completion);
    }

    /** The twin of a method of the companion's own. */
    public @Nullable Object run(Code code, Continuation<?> completion) {
        return AsWrittenMode.run(code::run, completion);
    }

    /** The twin of a method whose own is written by hand. */
    public @Nullable Object callTwin(String signature, @Nullable Object[] arguments, Continuation<?> completion) {
        @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
        all[arguments.length] = CarryingFrame.carrying(completion);
        return call(signature, all);
    }

    /** Calls a method that the host declares or inherits, from code that runs as written. */
    public @Nullable Object call(String signature, @Nullable Object[] arguments) {
        try {
            MethodHandle handle = handles.get(signature);
            if (handle == null) {
                Method method = find(signature);
                MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                handle = Modifier.isStatic(method.getModifiers())
                        ? rights.findStatic(method.getDeclaringClass(), method.getName(), type)
                        : rights.findVirtual(host, method.getName(), type);
                handles.put(signature, handle);
            }
            return handle.asFixedArity().invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    private Method find(String signature) {
        return Overrides.supertypes(host, new LinkedHashSet<>()).stream()
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> !method.isBridge()
                        && method.getName().equals(Convention.methodOf(signature))
                        && Declaration.of(method).signature().equals(signature))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodError(host.getName() + " no longer has " + signature));
    }
}
