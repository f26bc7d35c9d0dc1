package dev.fermata.linkage;

import static java.lang.invoke.MethodType.methodType;

import dev.fermata.companions.Companions;
import dev.fermata.core.Continuation;
import dev.fermata.written.AsWrittenMode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Decides what a call of one overridable method runs for a class of receiver: a twin, a proxy's handler, or the
 * method itself, in place or on a stack of its own. */
final class Targets {
    /** The signatures of a class's methods whose cost has been logged. */
    private static final ClassValue<Set<String>> TOLD = new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
            return ConcurrentHashMap.newKeySet();
        }
    };

    private final Lookup caller;
    private final Class<?> owner;
    private final String signature;

    /** That of every target: the receiver, the arguments and a continuation, to {@code Object}. */
    final MethodType type;

    Targets(Lookup caller, Class<?> owner, String signature) {
        this.caller = caller;
        this.owner = owner;
        this.signature = signature;
        this.type = Declaration.twinType(owner, signature).insertParameterTypes(0, owner);
    }

    /** Whether the target for {@code receiver} is the method itself, which cannot suspend. */
    boolean isPlain(Class<?> receiver) {
        Declaration override = Overrides.mostSpecific(Overrides.resolve(owner, signature), receiver);
        return !AsWrittenMode.IS_ON
                && Proxies.of(receiver) == null
                && TwinFinder.isPlain(override)
                && !GeneratedClasses.isProxy(override.home())
                && WrittenLambdas.of(receiver) != WrittenLambdas.Verdict.MAY_SUSPEND;
    }

    MethodHandle of(Class<?> receiver) {
        Declaration declared = Overrides.resolve(owner, signature);
        ProxyHandler handler = Proxies.of(receiver);
        Method named = declared.reflected();
        if (handler != null && named != null) {
            return handleOf((self, arguments, completion) -> handler.call(self, named, arguments, completion));
        }
        Declaration override = Overrides.mostSpecific(declared, receiver);
        if (!TwinFinder.isPlain(override)) {
            return TwinFinder.of(override).asType(type);
        }
        if (!AsWrittenMode.IS_ON && GeneratedClasses.isProxy(override.home())) {
            tellOfCost(declared, receiver);
            return onAStack(receiver, completion -> true);
        }
        return switch (AsWrittenMode.IS_ON ? WrittenLambdas.Verdict.PLAIN : WrittenLambdas.of(receiver)) {
            case PLAIN -> methodItself(receiver);
            case FOLLOWS_ITS_CALLER -> onAStack(receiver, AsWrittenMode::isCaller);
            case MAY_SUSPEND -> onAStack(receiver, completion -> true);
        };
    }

    /** In as-written mode a lambda or a spy that looks plain may suspend, so there it gets a stack to do that on. */
    MethodHandle methodItself(Class<?> receiver) {
        return AsWrittenMode.IS_ON ? onAStack(receiver, completion -> true) : inPlace(receiver);
    }

    private MethodHandle inPlace(Class<?> receiver) {
        return TwinFinder.answeringAtOnce(find(receiver)).asType(type);
    }

    private MethodHandle onAStack(Class<?> receiver, Predicate<Continuation<?>> forCaller) {
        Twin plain = Twins.spreading(inPlace(receiver));
        return handleOf((self, arguments, completion) -> forCaller.test(completion)
                ? AsWrittenMode.run(() -> plain.call(self, arguments, completion), completion)
                : plain.call(self, arguments, completion));
    }

    private static void tellOfCost(Declaration method, Class<?> proxy) {
        if (TOLD.get(method.home()).add(method.signature())) {
            System.getLogger("dev.fermata")
                    .log(
                            System.Logger.Level.INFO,
                            "Each call of " + method.home().getName() + "." + method.name()
                                    + " through a proxy, such as " + proxy.getName()
                                    + ", holds a thread until it returns.");
        }
    }

    private MethodHandle find(Class<?> receiver) {
        Declaration declared = Overrides.resolve(owner, signature);
        try {
            try {
                return caller.findVirtual(owner, declared.name(), declared.type());
            } catch (IllegalAccessException isProtected) {
                Declaration override = Overrides.mostSpecific(declared, receiver);
                return Companions.rightsIn(override.home())
                        .findVirtual(override.home(), override.name(), override.type());
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(
                    caller.lookupClass().getName() + " cannot reach " + signature + " in " + receiver.getName()
                            + ". Compile " + owner.getName() + " with fermata-processor.",
                    e);
        }
    }

    private MethodHandle handleOf(Twin twin) {
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Twin.class,
                            "call",
                            methodType(Object.class, Object.class, Object[].class, Continuation.class))
                    .bindTo(twin)
                    .asCollector(1, Object[].class, type.parameterCount() - 2)
                    .asType(type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Keep a shrinker from renaming Twin.call", e);
        }
    }
}
