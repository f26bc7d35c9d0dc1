package dev.fermata.linkage;

import dev.fermata.convention.Convention;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineBody;
import dev.fermata.core.SuspendLambda;
import dev.fermata.debug.WrittenFrame;
import dev.fermata.threads.Carrier;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Finds, once for each class of receiver, the twin that a call of one overridable suspending method must reach. */
public final class VirtualCall {
    /** The receiver does not override the method. */
    public static final Twin INHERITED = new Verdict();

    /** The receiver's override does not suspend, so the caller calls the method itself. */
    public static final Twin PLAIN = new Verdict();

    private static final int REMEMBERED = 4;

    private final Class<?> owner;
    private final String signature;

    private final ClassValue<Twin> twins = new ClassValue<>() {
        @Override
        protected Twin computeValue(Class<?> receiver) {
            Twin twin = resolve(receiver);
            return twin == PLAIN ? plain() : twin;
        }
    };

    /** The first few classes seen. Entries are immutable, so a race can only lose one. */
    private @Nullable Seen seen;

    private record Seen(
            Class<?> receiver, Twin twin, @Nullable Seen next) {}

    /** For calls of the method that {@code owner} declares with this name and these erased parameters. */
    public VirtualCall(Class<?> owner, String name, Class<?>... parameters) {
        this(Convention.signature(name, Declaration.namesOf(parameters)), owner);
    }

    private VirtualCall(String signature, Class<?> owner) {
        this.owner = owner;
        this.signature = signature;
    }

    /**
     * For calls of the method of {@code owner} with a signature such as {@code save(java.lang.String,int[])}. Unlike
     * the constructor it loads no class of a parameter, which may belong to an optional dependency.
     */
    public static VirtualCall of(Class<?> owner, String signature) {
        return new VirtualCall(signature, owner);
    }

    /** The twin of the most specific override in {@code receiver}, or {@link #INHERITED}, or {@link #PLAIN}. */
    public Twin select(Object receiver) {
        Class<?> type = receiver.getClass();
        if (Mocks.ARE_POSSIBLE && Mocks.is(receiver)) {
            return plain();
        }
        Seen first = seen;
        int count = 0;
        for (Seen entry = first; entry != null; entry = entry.next, count++) {
            if (entry.receiver == type) {
                return entry.twin;
            }
        }
        Twin twin = twins.get(type);
        // Remembering a class of another loader would keep that loader alive.
        if (count < REMEMBERED && type.getClassLoader() == owner.getClassLoader()) {
            seen = new Seen(type, twin, first);
        }
        return twin;
    }

    /** Calls a twin that {@link #select} gave. What it throws is thrown as it is. */
    public static @Nullable Object call(
            Twin twin, Object receiver, @Nullable Object[] arguments, Continuation<?> completion) {
        try {
            return twin.call(receiver, arguments, Frames.expecting(completion));
        } catch (Throwable thrown) {
            throw Frames.rethrow(thrown);
        }
    }

    /**
     * For a receiver whose method itself must be called. In as-written mode a lambda or a spy that looks plain may
     * suspend, so it gets a stack to do that on.
     */
    private Twin plain() {
        Method method = Carrier.AS_WRITTEN ? Overrides.resolve(owner, signature).reflected() : null;
        if (method == null || !method.trySetAccessible()) {
            return PLAIN;
        }
        return (self, arguments, completion) ->
                WrittenFrame.run(() -> Twins.invoke(method, self, arguments), completion);
    }

    private Twin resolve(Class<?> receiver) {
        Declaration declared = Overrides.resolve(owner, signature);
        ProxyHandler handler = Proxies.of(receiver);
        Method named = declared.reflected();
        if (handler != null && named != null) {
            return (self, arguments, completion) -> handler.call(self, named, arguments, completion);
        }
        Declaration target = Overrides.mostSpecific(declared, receiver);
        Class<?> home = target.home();
        if (home == owner) {
            return declared.is(Modifier.ABSTRACT) && !declared.hasHandWrittenTwin() ? PLAIN : INHERITED;
        }
        if (SuspendLambda.class.isAssignableFrom(home)) {
            return (self, arguments, completion) -> ((SuspendLambda) self).invokeLambda(arguments, completion);
        }
        if (CoroutineBody.class.isAssignableFrom(home) && signature.equals("get()")) {
            return (self, arguments, completion) -> ((CoroutineBody<?>) self).get(completion);
        }
        if (!target.suspends()) {
            return PLAIN;
        }
        Twin registered = TwinTable.find(target);
        if (registered != null) {
            return registered;
        }
        if (target.isMocked() && !target.hasHandWrittenTwin()) {
            return PLAIN;
        }
        return handWritten(target);
    }

    /** The twin of a class that was compiled without the processor, and so has no companion to register it. */
    private static Twin handWritten(Declaration method) {
        Class<?> home = method.home();
        Module runtime = VirtualCall.class.getModule().addReads(home.getModule());
        MethodHandle twin;
        try {
            MethodHandles.Lookup lookup = home.getModule().isOpen(home.getPackageName(), runtime)
                    ? MethodHandles.privateLookupIn(home, MethodHandles.lookup())
                    : MethodHandles.lookup();
            twin = lookup.findVirtual(home, method.name(), method.twinType())
                    .asSpreader(1, Object[].class, method.parameters().size())
                    .asType(MethodType.methodType(Object.class, Object.class, Object[].class, Continuation.class));
        } catch (ReflectiveOperationException e) {
            throw method.withoutMachine();
        }
        return (self, arguments, completion) -> twin.invokeExact(self, arguments, completion);
    }

    private static final class Verdict implements Twin {
        @Override
        public Object call(Object self, @Nullable Object[] arguments, Continuation<@Nullable Object> completion) {
            throw new IllegalStateException("INHERITED and PLAIN are answers to compare with, not twins to call");
        }
    }
}
