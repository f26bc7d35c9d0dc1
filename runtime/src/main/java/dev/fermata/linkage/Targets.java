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

/** Decides what a call of one overridable method runs for a class of receiver: a twin, the method itself, or a proxy's handler. */
final class Targets {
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
        return !AsWrittenMode.IS_ON
                && Proxies.of(receiver) == null
                && TwinFinder.isPlain(Overrides.mostSpecific(Overrides.resolve(owner, signature), receiver));
    }

    MethodHandle of(Class<?> receiver) {
        Declaration declared = Overrides.resolve(owner, signature);
        ProxyHandler handler = Proxies.of(receiver);
        Method named = declared.reflected();
        if (handler != null && named != null) {
            return handleOf((self, arguments, completion) -> handler.call(self, named, arguments, completion));
        }
        Declaration override = Overrides.mostSpecific(declared, receiver);
        return TwinFinder.isPlain(override)
                ? methodItself(receiver)
                : TwinFinder.of(override).asType(type);
    }

    /** In as-written mode a lambda or a spy that looks plain may suspend, so there it gets a stack to do that on. */
    MethodHandle methodItself(Class<?> receiver) {
        MethodHandle method = TwinFinder.answeringAtOnce(find(receiver)).asType(type);
        if (!AsWrittenMode.IS_ON) {
            return method;
        }
        Twin plain = Twins.spreading(method);
        return handleOf((self, arguments, completion) ->
                AsWrittenMode.run(() -> plain.call(self, arguments, completion), completion));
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
