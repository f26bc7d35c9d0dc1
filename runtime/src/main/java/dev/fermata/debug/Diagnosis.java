package dev.fermata.debug;

import dev.fermata.annotation.Suspend;
import dev.fermata.convention.Convention;
import dev.fermata.threads.Carrier;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from the stack why a suspending method ran as written, and names the one cure that fits. */
public final class Diagnosis {
    private static final int DEEPEST = 2_000;
    private static final Pattern PROXY =
            Pattern.compile("\\$\\$.*(CGLIB|Proxy|Guice|Weld)|\\$(ByteBuddy|HibernateProxy)");
    private static final Pattern REFLECTION =
            Pattern.compile("(java\\.lang\\.(reflect|invoke)|jdk\\.internal\\.reflect)\\..*");

    /** From the method that was reached outwards. */
    private final List<StackFrame> stack;

    private Diagnosis(List<StackFrame> stack) {
        this.stack = stack;
    }

    /** The message of the error that is being made on this stack; {@code method} is null if the stack is to name it. The frames of its {@code makers} are passed over. */
    public static String message(@Nullable String method, Class<?>... makers) {
        List<StackFrame> stack = StackWalker.getInstance(
                        Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_REFLECT_FRAMES))
                .walk(frames -> frames.dropWhile(frame -> frame.getDeclaringClass() == Diagnosis.class
                                || List.of(makers).contains(frame.getDeclaringClass()))
                        .limit(DEEPEST)
                        .toList());
        StackFrame reached = stack.get(0);
        if (method != null && Carrier.current().stack != null && suspends(reached)) {
            String arguments = reached.getMethodType().parameterCount() == 0 ? "c" : "..., c";
            return method + " has a hand-written twin, which its plain body must call in as-written mode. At "
                    + reached.getFileName() + ":" + reached.getLineNumber() + " write: "
                    + (reached.getMethodType().returnType() == void.class ? "" : "return ") + "AsWritten.callTwin(c -> "
                    + reached.getMethodName() + "(" + arguments + "));";
        }
        return (method != null ? method : nameOf(reached)) + " was reached without its state machine. "
                + new Diagnosis(stack).cause();
    }

    private String cause() {
        if (!suspends(stack.get(0))) {
            return "Compile its class, and the code that calls it, with fermata-processor on the annotation processor path.";
        }
        int outermost = 0;
        while (outermost + 1 < stack.size() && isPartOfChain(stack.get(outermost + 1))) {
            outermost++;
        }
        while (!suspends(stack.get(outermost))) {
            outermost--;
        }
        StackFrame ran = stack.get(outermost);
        List<StackFrame> callers = stack.subList(outermost + 1, stack.size());
        return (outermost == 0 ? "It" : nameOf(ran) + " ran as written, and") + " was called "
                + by(ran, callers, outermost > 0);
    }

    /** A lambda or a bridge stands between two suspending methods without being the cause. */
    private static boolean isPartOfChain(StackFrame frame) {
        return !isProxy(frame) && (suspends(frame) || frame.getMethodName().startsWith("lambda$"));
    }

    private static String by(StackFrame ran, List<StackFrame> callers, boolean needsCompanion) {
        Class<?> type = ran.getDeclaringClass();
        Optional<StackFrame> caller =
                callers.stream().filter(frame -> !isReflection(frame)).findFirst();
        String name = caller.map(Diagnosis::nameOf).orElse("the JVM");
        if (needsCompanion && !hasCompanion(type)) {
            return "by " + name + " in a build without the processor: " + Convention.companion(type)
                    + " does not exist. Put fermata-processor on the annotation processor path, and compile again.";
        }
        if (caller.filter(frame -> frame.getClassName().matches("org\\.mockito\\..*|.*\\$MockitoMock\\$.*"))
                .isPresent()) {
            return "by a Mockito spy. Run the test with -Dfermata.asWritten=true.";
        }
        // What lies beyond suspending code or a companion has nothing to do with this call.
        Optional<StackFrame> proxy = callers.stream()
                .takeWhile(frame -> isProxy(frame)
                        || isReflection(frame)
                        || frame.getMethodName().startsWith("lambda$")
                        || (Stacks.isUsers(frame.getDeclaringClass()) && !suspends(frame)))
                .filter(frame -> isProxy(frame) && frame.getMethodName().equals(ran.getMethodName()))
                .findFirst();
        if (proxy.isPresent()) {
            return "through the proxy " + proxy.get().getClassName()
                    + ", by plain code or by a class that Fermata does not know for a proxy. Call it from suspending"
                    + " code or through its entry point, or on the object behind the proxy.";
        }
        boolean isReflective = !callers.isEmpty() && isReflection(callers.get(0));
        if (isReflective
                && caller.filter(frame -> frame.getClassName().startsWith("org.junit."))
                        .isPresent()) {
            return "by JUnit. Add @ExtendWith(FermataExtension.class) to the test class.";
        }
        String companion = Convention.companion(type);
        if (caller.filter(Diagnosis::isKotlin).isPresent()) {
            return "by the Kotlin function " + name
                    + ", which cannot suspend in a Java method. Write Coroutines.future("
                    + companion.substring(companion.lastIndexOf('.') + 1) + "." + ran.getMethodName()
                    + "(...)).await(), with the receiver first if it has one, and import kotlinx.coroutines.future.await.";
        }
        return (isReflective ? "through reflection, by " : "by the plain method ") + name + ". "
                + (needsCompanion
                        ? "Start its entry point instead, as in runBlocking("
                                + companion.substring(companion.lastIndexOf('.') + 1) + "." + ran.getMethodName()
                                + "(...))."
                        : "Mark that method @Suspend, and compile it with fermata-processor.");
    }

    private static boolean isProxy(StackFrame frame) {
        return Proxy.isProxyClass(frame.getDeclaringClass())
                || PROXY.matcher(frame.getClassName()).find();
    }

    private static boolean isKotlin(StackFrame frame) {
        return Stream.of(frame.getDeclaringClass().getDeclaredAnnotations())
                .anyMatch(mark -> mark.annotationType().getName().equals("kotlin.Metadata"));
    }

    private static boolean isReflection(StackFrame frame) {
        return REFLECTION.matcher(frame.getClassName()).matches();
    }

    private static boolean hasCompanion(Class<?> type) {
        try {
            Class.forName(Convention.companion(type), false, type.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static boolean suspends(StackFrame frame) {
        try {
            Method method = frame.getDeclaringClass()
                    .getDeclaredMethod(
                            frame.getMethodName(), frame.getMethodType().parameterArray());
            return Stream.of(method.getAnnotations())
                    .anyMatch(mark -> mark.annotationType().getPackageName().equals(Suspend.class.getPackageName()));
        } catch (NoSuchMethodException | LinkageError | TypeNotPresentException constructorOrAbsentType) {
            return false;
        }
    }

    private static String nameOf(StackFrame frame) {
        String type = frame.getClassName();
        return type.substring(type.lastIndexOf('.') + 1) + "." + frame.getMethodName();
    }
}
