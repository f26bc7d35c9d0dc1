package dev.fermata.it.manual;

import static dev.fermata.Coroutines.await;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.annotation.Suspend;
import dev.fermata.core.MissingStateMachineError;
import dev.fermata.it.modes.MachinesOnly;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.autoproxy.BeanNameAutoProxyCreator;
import org.springframework.aop.support.AopUtils;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

@Timeout(60)
class SpringTest {
    private final List<String> advised = new CopyOnWriteArrayList<>();

    static class SlowPrices implements Prices {
        @Override
        @Suspend
        public int of(String item) {
            delay(1);
            return item.length();
        }
    }

    @Suspend
    static int orderTwice(Orders orders) {
        return await(orders.place("tea")) + orders.prepare("cake").get();
    }

    private AnnotationConfigApplicationContext start(String proxied, boolean bySubclass) {
        AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext();
        spring.registerBean("prices", SlowPrices.class);
        spring.registerBean("till", Till.class);
        spring.registerBean("orders", Orders.class);
        spring.registerBean("advice", MethodInterceptor.class, () -> call -> {
            advised.add(call.getMethod().getName());
            return call.proceed();
        });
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
    void beansInjectedByFieldAndByConstructorSuspend() {
        try (AnnotationConfigApplicationContext spring = start("none", true)) {
            assertEquals(13, runBlocking(SpringTestCoroutines.orderTwice(spring.getBean(Orders.class))));
        }
    }

    @Test
    void aProxiedBeanHandsOutAFutureOrABlock() {
        try (AnnotationConfigApplicationContext spring = start("orders", true)) {
            Orders orders = spring.getBean(Orders.class);
            assertTrue(AopUtils.isCglibProxy(orders));
            assertEquals(13, runBlocking(SpringTestCoroutines.orderTwice(orders)));
            assertEquals(List.of("place", "prepare"), advised);
        }
    }

    @ParameterizedTest
    @MachinesOnly("A call through a proxy works")
    @ValueSource(booleans = {true, false})
    void suspendingThroughAProxyNamesTheCause(boolean bySubclass) {
        try (AnnotationConfigApplicationContext spring = start("prices", bySubclass)) {
            Till till = spring.getBean(Till.class);
            String message = assertThrows(
                            MissingStateMachineError.class,
                            () -> runBlocking(TillCoroutines.total(till, List.of("tea"))))
                    .getMessage();
            assertTrue(message.contains("through the proxy"), message);
        }
    }
}
