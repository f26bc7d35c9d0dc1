package dev.fermata.spring.proxy;

import dev.fermata.Block;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import dev.fermata.linkage.Twins;
import dev.fermata.spring.release.SpringInternals;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.aspectj.AspectJPrecedenceInformation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Looks at each bean's suspending methods as the application starts. It refuses what Spring would run wrongly, and lists the
 * methods whose advice holds a thread. It is not ordered, so it sees each bean after all that wrap it.
 */
public final class Inspector implements BeanPostProcessor, SmartInitializingSingleton {
    private static final Log LOG = LogFactory.getLog(Inspector.class);

    /** Spring calls a method with one of these by reflection, and can start a {@code Block} that it returns. */
    private static final List<String> TAKE_A_BLOCK = List.of(
            "org.springframework.scheduling.annotation.Scheduled",
            "org.springframework.scheduling.annotation.Schedules",
            "org.springframework.context.event.EventListener");

    /** WebFlux can start a {@code Block} that such a method returns, and MVC cannot. */
    private static final String ON_FAILURE = "org.springframework.web.bind.annotation.ExceptionHandler";

    private static final List<String> MUST_BE_PLAIN = List.of(
            "org.springframework.web.bind.annotation.ModelAttribute",
            "org.springframework.web.bind.annotation.InitBinder",
            "jakarta.annotation.PostConstruct",
            "jakarta.annotation.PreDestroy");

    private static final String MAPPING = "org.springframework.web.bind.annotation.RequestMapping";

    private final Set<List<Object>> seen = ConcurrentHashMap.newKeySet();

    /** Asking a proxy about its advice may create other beans, so that waits until the singletons exist. */
    private final Queue<Runnable> postponed = new ConcurrentLinkedQueue<>();

    private volatile boolean hasStarted;

    private final boolean isServlet;

    /**
     * For the auto-configuration.
     *
     * @param isServlet whether the application is one of MVC
     */
    public Inspector(boolean isServlet) {
        this.isServlet = isServlet;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        Class<?> type = ClassUtils.getUserClass(AopProxyUtils.ultimateTargetClass(bean));
        List<Method> methods = methodsOf(type, bean);
        if (methods.isEmpty()) {
            return bean;
        }
        if (bean instanceof Advised proxy) {
            SuspendingCallInterceptor.addTo(proxy);
        }
        if (seen.add(List.of(name, bean.getClass()))) {
            postponed.add(() -> Twins.requireUnwoven(type));
            postponed.add(() -> methods.forEach(method -> inspect(name, bean, type, method)));
            if (hasStarted) {
                afterSingletonsInstantiated();
            }
        }
        return bean;
    }

    @Override
    public void afterSingletonsInstantiated() {
        hasStarted = true;
        for (Runnable check = postponed.poll(); check != null; check = postponed.poll()) {
            check.run();
        }
    }

    private static List<Method> methodsOf(Class<?> type, Object bean) {
        List<Method> methods = new ArrayList<>();
        try {
            methods.addAll(List.of(ReflectionUtils.getUniqueDeclaredMethods(type)));
            // A plain method may implement a suspending one, and is then reached by suspending calls too.
            ClassUtils.getAllInterfacesForClassAsSet(bean instanceof Advised ? bean.getClass() : Object.class)
                    .forEach(face -> methods.addAll(List.of(face.getMethods())));
        } catch (IllegalStateException | NoClassDefFoundError lacksAnOptionalDependency) {
            return List.of();
        }
        return methods.stream()
                .filter(method -> !method.isBridge() && (Twins.suspends(method) || givesWork(method)))
                .distinct()
                .toList();
    }

    private static boolean givesWork(Method method) {
        return method.getReturnType() == Block.class || method.getReturnType() == Flow.class;
    }

    private void inspect(String name, Object bean, Class<?> type, Method method) {
        try {
            if (isServlet && AnnotatedElementUtils.isAnnotated(method, ON_FAILURE)) {
                throw Kind.refusal(
                        method,
                        "@ExceptionHandler",
                        "MVC needs its answer at once; call runBlocking in a plain method.");
            }
            if (Twins.suspends(method)) {
                requireCallable(method);
            }
            if (bean instanceof Advised proxy) {
                inspectAdvice(name, proxy, type, method);
            }
        } catch (IllegalStateException refusal) {
            throw new IllegalStateException("In the bean '" + name + "': " + refusal.getMessage(), refusal);
        }
    }

    private static void requireCallable(Method method) {
        String entry = ClassUtils.getShortName(method.getDeclaringClass()).replace('.', '_') + "Coroutines."
                + method.getName() + "(...)";
        for (String annotation :
                Stream.concat(TAKE_A_BLOCK.stream(), Stream.of(ON_FAILURE)).toList()) {
            refuse(
                    method,
                    annotation,
                    "Move it to a plain method that returns the Block, " + entry + ", which Spring will start.");
        }
        for (String annotation : MUST_BE_PLAIN) {
            refuse(method, annotation, "Put it on a plain method, which may call runBlocking(" + entry + ").");
        }
        if (method.isAnnotationPresent(Generator.class)) {
            refuse(method, MAPPING, "Move it to a plain method that returns the generator's elements, " + entry + ".");
        }
    }

    private static void refuse(Method method, String annotation, String cure) {
        if (AnnotatedElementUtils.isAnnotated(method, annotation)) {
            throw Kind.refusal(method, "@" + StringUtils.unqualify(annotation), "It suspends. " + cure);
        }
    }

    private static void inspectAdvice(String name, Advised proxy, Class<?> type, Method method) {
        Class<?> targetClass = proxy.getTargetSource().getTargetClass();
        if (!Twins.suspends(method)) {
            requireAdviceOfWork(proxy, targetClass, method);
            return;
        }
        int modifiers = method.getModifiers();
        boolean isOwn = Modifier.isPrivate(modifiers) || Modifier.isStatic(modifiers);
        if (isOwn || (Modifier.isFinal(modifiers) && AopUtils.isCglibProxy(proxy))) {
            // Advice for a whole class is not meant for its private helpers.
            List<Object> links = isOwn && !hasAdviceAnnotation(method) ? List.of() : Plan.linksOf(proxy, method, type);
            for (Object link : links) {
                Kind kind = Kind.of(link, method, targetClass);
                if (kind.surrounds()) {
                    throw Kind.refusal(
                            method, nameOf(link), "No proxy can intercept a final, private or static method.");
                }
            }
        } else if (method.getDeclaringClass().isInstance(proxy)) {
            for (Plan.Run run : Plan.of(proxy, method, targetClass).runs) {
                if (run.kind().holdsThread()) {
                    LOG.info("Each call of " + name + "." + method.getName() + " holds a thread, for "
                            + run.links().stream()
                                    .filter(link -> !(link instanceof ExposeInvocationInterceptor))
                                    .map(Inspector::nameOf)
                                    .toList());
                }
            }
        }
    }

    /** For a plain method that returns a {@code Block} or a {@code Flow}, whose work comes after its advice has ended. */
    private static void requireAdviceOfWork(Advised proxy, @Nullable Class<?> targetClass, Method method) {
        for (Object link : Plan.linksOf(proxy, method, targetClass)) {
            if (link instanceof TransactionAspectSupport) {
                Kind.of(link, method, targetClass); // It refuses one that would end too soon.
            } else if (link.getClass().getName().startsWith("org.springframework.security.")
                    && Kind.of(link, method, targetClass) == Kind.REACTIVE) {
                throw Kind.refusal(method, nameOf(link), Kind.UNSTARTED);
            } else if (SpringInternals.CLIENT.includes(link.getClass()) && Exchange.blocks(link, method)) {
                throw Kind.refusal(
                        method,
                        "@HttpExchange",
                        "Only WebClient can give a Block or a Flow. Let it return the value, and mark it @Suspend.");
            }
        }
    }

    private static boolean hasAdviceAnnotation(Method method) {
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getPackageName())
                .anyMatch(home -> !home.equals("java.lang") && !home.equals(Suspend.class.getPackageName()));
    }

    private static String nameOf(Object link) {
        Object advice = Kind.behindSecurityWrapper(link);
        return advice instanceof AspectJPrecedenceInformation aspect
                ? "the aspect " + aspect.getAspectName()
                : advice.getClass().getSimpleName();
    }
}
