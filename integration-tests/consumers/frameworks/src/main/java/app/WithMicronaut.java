package app;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;
import io.micronaut.aop.*;
import io.micronaut.context.ApplicationContext;
import jakarta.inject.Singleton;
import java.lang.annotation.*;

public class WithMicronaut {
    @Around
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Loud {}

    @InterceptorBean(Loud.class)
    public static class Shouter implements MethodInterceptor<Object, Object> {
        @Override
        public Object intercept(MethodInvocationContext<Object, Object> call) {
            return call.proceed() + "!";
        }
    }

    @Singleton
    public static class Greeter {
        @Loud
        @Suspend
        public String greet() {
            delay(1);
            return "hello";
        }
    }

    public static void main(String[] arguments) {
        try (ApplicationContext beans = ApplicationContext.run()) {
            System.out.println(runBlocking(WithMicronaut_GreeterCoroutines.greet(beans.getBean(Greeter.class))));
        }
    }
}
