package dev.fermata.spring;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.EnableAspectJAutoProxy;

/** Starts application contexts without Boot. */
final class Contexts {
    private Contexts() {}

    @EnableAspectJAutoProxy(proxyTargetClass = true)
    static class BySubclass {}

    @EnableAspectJAutoProxy
    static class ByInterface {}

    static AnnotationConfigApplicationContext start(boolean bySubclass, Class<?>... beans) {
        AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext();
        spring.register(FermataAutoConfiguration.class, bySubclass ? BySubclass.class : ByInterface.class);
        spring.register(beans);
        spring.refresh();
        return spring;
    }
}
