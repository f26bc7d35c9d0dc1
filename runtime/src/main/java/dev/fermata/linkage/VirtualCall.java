package dev.fermata.linkage;

import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.core.Continuation;
import dev.fermata.core.CoroutineBody;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.core.SuspendLambda;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds, once for each class of receiver, the twin that a call of one overridable suspending method must reach. */
public final class VirtualCall {
    /** The receiver does not override the method. */
    public static final Twin INHERITED = new Verdict();

    /** The receiver's override does not suspend, so the caller calls the method itself. */
    public static final Twin PLAIN = new Verdict();

    private static final int REMEMBERED = 4;

    private final Class<?> owner;
    private final String name;
    private final Class<?>[] parameters;

    private final ClassValue<Twin> twins = new ClassValue<>() {
        @Override
        protected Twin computeValue(Class<?> receiver) {
            return resolve(receiver);
        }
    };

    /** The first few classes seen. Entries are immutable, so a race can only lose one. */
    private @Nullable Seen seen;

    private record Seen(
            Class<?> receiver, Twin twin, @Nullable Seen next) {}

    /** For calls of the method that {@code owner} declares with this name and these erased parameters. */
    public VirtualCall(Class<?> owner, String name, Class<?>... parameters) {
        this.owner = owner;
        this.name = name;
        this.parameters = parameters.clone();
    }

    /** The twin of the most specific override in {@code receiver}, or {@link #INHERITED}, or {@link #PLAIN}. */
    public Twin select(Object receiver) {
        Class<?> type = receiver.getClass();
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

    private Twin resolve(Class<?> receiver) {
        Method declared;
        try {
            declared = owner.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(owner.getName() + " no longer declares " + name + "; recompile its callers", e);
        }
        Method target = Overrides.mostSpecific(declared, receiver);
        Class<?> home = target.getDeclaringClass();
        if (target.equals(declared)) {
            return Modifier.isAbstract(declared.getModifiers()) && handWritten(declared) == null ? PLAIN : INHERITED;
        }
        if (SuspendLambda.class.isAssignableFrom(home)) {
            return (self, arguments, completion) -> ((SuspendLambda) self).invokeLambda(arguments, completion);
        }
        if (CoroutineBody.class.isAssignableFrom(home) && name.equals("get") && parameters.length == 0) {
            return (self, arguments, completion) -> ((CoroutineBody<?>) self).get(completion);
        }
        if (!target.isAnnotationPresent(Suspend.class) && !target.isAnnotationPresent(Generator.class)) {
            return PLAIN;
        }
        Twin registered = TwinTable.find(target);
        if (registered != null) {
            return registered;
        }
        Method handWritten = handWritten(target);
        if (handWritten != null && handWritten.trySetAccessible()) {
            return reflective(handWritten);
        }
        // A mocking library copies annotations to a class that it makes at run time, and names it with a dollar sign.
        if (home.getEnclosingClass() == null && home.getSimpleName().contains("$")) {
            return PLAIN;
        }
        throw new MissingStateMachineError(home.getName() + "." + name);
    }

    private static @Nullable Method handWritten(Method method) {
        Class<?>[] types = Arrays.copyOf(method.getParameterTypes(), method.getParameterCount() + 1);
        types[types.length - 1] = Continuation.class;
        try {
            return method.getDeclaringClass().getDeclaredMethod(method.getName(), types);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    private static Twin reflective(Method twin) {
        return (self, arguments, completion) -> {
            @Nullable Object[] all = Arrays.copyOf(arguments, arguments.length + 1);
            all[arguments.length] = completion;
            try {
                return twin.invoke(self, all);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
    }

    private static final class Verdict implements Twin {
        @Override
        public Object call(Object self, @Nullable Object[] arguments, Continuation<@Nullable Object> completion) {
            throw new IllegalStateException("INHERITED and PLAIN are answers to compare with, not twins to call");
        }
    }
}
