package dev.fermata.it.manual;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.annotation.Suspend;
import java.util.List;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.autoproxy.BeanNameAutoProxyCreator;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Spring without the extension. */
@Timeout(60)
class SpringTest {
    static class SlowPrices implements Prices {
        @Override
        @Suspend
        public int of(String item) {
            delay(1);
            return item.length();
        }
    }

    private AnnotationConfigApplicationContext start(String proxied, boolean bySubclass) {
        AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext();
        spring.registerBean("prices", SlowPrices.class);
        spring.registerBean("till", Till.class);
        spring.registerBean("advice", MethodInterceptor.class, () -> call -> call.proceed());
        spring.registerBean(BeanNameAutoProxyCreator.class, () -> {
            BeanNameAutoProxyCreator proxies = new BeanNameAutoProxyCreator();
            proxies.setBeanNames(proxied);
            proxies.setInterceptorNames("advice");
            proxies.setProxyTargetClass(bySubclass);
            return proxies;
        });
        spring.refresh();
        return spring;
    }

    @Test
    void anInjectedBeanSuspends() {
        try (AnnotationConfigApplicationContext spring = start("none", true)) {
            assertEquals(3, runBlocking(TillCoroutines.total(spring.getBean(Till.class), List.of("tea"))));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void soDoesOneBehindAProxy(boolean bySubclass) {
        try (AnnotationConfigApplicationContext spring = start("prices", bySubclass)) {
            Till till = spring.getBean(Till.class);
            assertEquals(3, runBlocking(TillCoroutines.total(till, List.of("tea"))));
        }
    }
}
