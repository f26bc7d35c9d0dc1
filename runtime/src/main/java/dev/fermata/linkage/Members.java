package dev.fermata.linkage;

import dev.fermata.convention.Convention;
import dev.fermata.core.Continuation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the members that the user's class may use and its companion may not. None of these initialises a class. Each throws
 * {@code LinkageError} if its member is not there.
 */
public sealed class Members permits Link {
    private interface Search<H> {
        H in(Lookup lookup) throws ReflectiveOperationException;
    }

    final Lookup companion;
    final Class<?> user;

    Members(Lookup companion, Class<?> user) {
        this.companion = companion;
        this.user = user;
    }

    /**
     * The handle that {@code search} finds, or null if that names a class of an absent dependency. The handles beside
     * it then still work, and a use of this one fails with the JVM's own error for that class.
     */
    public static <H> @Nullable H optional(Supplier<H> search) {
        try {
            return search.get();
        } catch (NoClassDefFoundError absent) {
            return null;
        }
    }

    /** Reads and writes an instance field that the user's class declares. */
    public VarHandle field(String name, Class<?> type) {
        return reach(name, lookup -> lookup.findVarHandle(user, name, type));
    }

    /** Reads an instance field. */
    public MethodHandle getter(Class<?> owner, String name, Class<?> type) {
        return find(name, lookup -> lookup.findGetter(owner, name, type));
    }

    /** Writes an instance field. */
    public MethodHandle setter(Class<?> owner, String name, Class<?> type) {
        return find(name, lookup -> lookup.findSetter(owner, name, type));
    }

    /** Reads a static field. */
    public MethodHandle staticGetter(Class<?> owner, String name, Class<?> type) {
        return find(name, lookup -> lookup.findStaticGetter(owner, name, type));
    }

    /** Writes a static field. */
    public MethodHandle staticSetter(Class<?> owner, String name, Class<?> type) {
        return find(name, lookup -> lookup.findStaticSetter(owner, name, type));
    }

    /** Calls an instance method. */
    public MethodHandle method(Class<?> owner, String name, Class<?> returns, Class<?>... parameters) {
        return find(name, lookup -> lookup.findVirtual(owner, name, MethodType.methodType(returns, parameters)));
    }

    /** Calls an instance method as {@code super} does, passing overrides by. */
    public MethodHandle superMethod(Class<?> owner, String name, Class<?> returns, Class<?>... parameters) {
        return find(name, lookup -> lookup.findSpecial(owner, name, MethodType.methodType(returns, parameters), user));
    }

    /**
     * Calls the twin of the suspending method that {@code super} reaches in {@code owner}, as the classes are now and
     * not as they were compiled against. The handle takes the receiver, the arguments and a continuation.
     */
    public MethodHandle superTwin(Class<?> owner, String name, Class<?> returns, Class<?>... parameters) {
        MethodType plain = MethodType.methodType(returns, parameters);
        MethodType twin = MethodType.methodType(Object.class, parameters).appendParameterTypes(Continuation.class);
        Declaration target = Overrides.mostSpecific(
                Overrides.resolve(owner, Convention.signature(name, Declaration.namesOf(parameters))), owner);
        return find(name, lookup -> {
                    if (TwinFinder.isPlain(target)) {
                        return TwinFinder.answeringAtOnce(lookup.findSpecial(owner, name, plain, user));
                    }
                    return target.hasHandWrittenTwin()
                            ? TwinFinder.carrying(
                                    lookup.findSpecial(owner, name, target.twinType(), user), target.home())
                            : TwinFinder.of(target);
                })
                .asType(twin.insertParameterTypes(0, user));
    }

    /** Calls a static method. */
    public MethodHandle staticMethod(Class<?> owner, String name, Class<?> returns, Class<?>... parameters) {
        return find(name, lookup -> lookup.findStatic(owner, name, MethodType.methodType(returns, parameters)));
    }

    /** Calls a constructor. */
    public MethodHandle constructor(Class<?> owner, Class<?>... parameters) {
        return find(
                "a constructor",
                lookup -> lookup.findConstructor(owner, MethodType.methodType(void.class, parameters)));
    }

    private MethodHandle find(String member, Search<MethodHandle> search) {
        return reach(member, search).asFixedArity();
    }

    private <H> H reach(String member, Search<H> search) {
        try {
            return search.in(MethodHandles.privateLookupIn(user, companion));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(
                    companion.lookupClass().getName() + " cannot reach " + member + " through " + user.getName()
                            + ". Compile the two together, and keep a shrinker from renaming the member.",
                    e);
        }
    }
}
