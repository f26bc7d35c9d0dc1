package dev.fermata.spring;

import static java.time.Duration.ofSeconds;

import dev.fermata.CoroutineScope;
import dev.fermata.spring.proxy.Inspector;
import dev.fermata.spring.release.SpringInternals;
import dev.fermata.spring.threads.AdviceThreads;
import dev.fermata.spring.web.Adapters;
import dev.fermata.spring.web.EventLoops;
import dev.fermata.spring.web.MvcHandlers;
import dev.fermata.spring.web.WebFluxHandlers;
import java.time.Duration;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;
import org.springframework.core.env.Environment;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;

/**
 * Lets Spring run suspending methods. Spring Boot applies it by itself; without Boot's auto-configuration, {@code @Import} it.
 *
 * <p>It adds one bean for the application to inject, a {@link CoroutineScope} on {@code Dispatchers.DEFAULT}. A failure there
 * is logged. On shutdown its coroutines get the time in {@code fermata.shutdown-grace}, 5 seconds by default, and are then
 * cancelled and waited for.
 */
@AutoConfiguration
public final class FermataAutoConfiguration {
    private static final String MVC = "fermataMvcHandlers";

    /** For Spring. */
    public FermataAutoConfiguration() {}

    @Bean
    static Adapters fermataAdapters(Environment environment) {
        SpringInternals.requireAll();
        AdviceThreads.useVirtual(environment.getProperty("spring.threads.virtual.enabled", boolean.class, false));
        return new Adapters();
    }

    @Bean
    static Inspector fermataInspector(ListableBeanFactory beans) {
        return new Inspector(beans.containsBean(MVC));
    }

    @Bean
    ApplicationScope fermataScopeLifecycle(Environment environment) {
        return new ApplicationScope(Binder.get(environment)
                .bind("fermata.shutdown-grace", Duration.class)
                .orElseGet(() -> ofSeconds(5)));
    }

    @Bean
    @Fallback
    CoroutineScope fermataScope(ApplicationScope owner) {
        return owner.scope;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    static final class WebFlux {
        @Bean
        WebFluxHandlers fermataHandlers(
                @Qualifier("requestMappingHandlerAdapter") RequestMappingHandlerAdapter springs) {
            return new WebFluxHandlers(springs);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    @ConditionalOnClass(name = "reactor.netty.Connection")
    static final class Netty {
        @Bean
        EventLoops fermataEventLoops() {
            return new EventLoops();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(name = "org.springframework.web.servlet.DispatcherServlet")
    static final class Mvc {
        @Bean(MVC)
        static MvcHandlers fermataHandlers(ListableBeanFactory beans) {
            return new MvcHandlers(beans);
        }
    }
}
