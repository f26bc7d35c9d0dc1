package dev.fermata.spring.proxy;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.Opcodes;
import org.springframework.asm.Type;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.util.ConcurrentReferenceHashMap;
import reactor.core.publisher.Mono;

/**
 * A method with the name and the parameters of a suspending one, which returns {@code Mono}. Reactive advice refuses any
 * other. It needs no annotations: if its class looks like a proxy's, Spring reads those from the target's method of that
 * name and those parameters.
 */
final class StandIn {
    private static final Map<Method, Method> MADE = new ConcurrentReferenceHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    private StandIn() {}

    static Method of(Method method, @Nullable Class<?> targetClass) {
        Method real = AopUtils.getMostSpecificMethod(method, targetClass);
        Method standIn = MADE.computeIfAbsent(real, StandIn::create);
        // Otherwise the advice would find no annotation, and let the call pass.
        if (!AopUtils.getMostSpecificMethod(standIn, targetClass).equals(real)) {
            throw Kind.refusal(method, "Reactive advice", "Declare the method in the class of the proxy's target.");
        }
        if (!method.getDeclaringClass().isAssignableFrom(real.getDeclaringClass()) && isSecured(method)) {
            throw Kind.refusal(
                    method,
                    "Reactive security",
                    "The bean inherits it from " + real.getDeclaringClass().getName()
                            + ", which does not implement that interface. Override it in the bean's own class.");
        }
        return standIn;
    }

    private static boolean isSecured(Method method) {
        return Stream.<AnnotatedElement>of(method, method.getDeclaringClass())
                .flatMap(element -> MergedAnnotations.from(element, SearchStrategy.TYPE_HIERARCHY).stream())
                .anyMatch(annotation -> annotation.getType().getName().startsWith("org.springframework.security."));
    }

    /** A public method's class may be final, and one that is not public cannot be in an interface. */
    private static Method create(Method real) {
        Class<?> home = real.getDeclaringClass();
        try {
            if (!Modifier.isPublic(real.getModifiers())) {
                return MethodHandles.privateLookupIn(home, MethodHandles.lookup())
                        .defineClass(declaring(real, home.getName(), 0, home))
                        .getDeclaredMethod(real.getName(), real.getParameterTypes());
            }
            Class<?> face = new Loader(home.getClassLoader())
                    .define(declaring(real, StandIn.class.getName(), Opcodes.ACC_INTERFACE, Object.class));
            return Proxy.newProxyInstance(
                            face.getClassLoader(), new Class<?>[] {face}, (proxy, called, arguments) -> proxy)
                    .getClass()
                    .getDeclaredMethod(real.getName(), real.getParameterTypes());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a reactive stand-in for " + real, e);
        }
    }

    private static byte[] declaring(Method real, String prefix, int kind, Class<?> superclass) {
        ClassWriter file = new ClassWriter(0);
        file.visit(
                Opcodes.V17,
                Opcodes.ACC_PUBLIC | Opcodes.ACC_ABSTRACT | kind,
                prefix.replace('.', '/') + "$$Reactive" + COUNT.incrementAndGet(),
                null,
                Type.getInternalName(superclass),
                null);
        file.visitMethod(
                (real.getModifiers() & Opcodes.ACC_PUBLIC) | Opcodes.ACC_ABSTRACT,
                real.getName(),
                Type.getMethodDescriptor(Type.getType(Mono.class), Type.getArgumentTypes(real)),
                null,
                null);
        return file.toByteArray();
    }

    private static final class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        Class<?> define(byte[] file) {
            return defineClass(null, file, 0, file.length);
        }
    }
}
