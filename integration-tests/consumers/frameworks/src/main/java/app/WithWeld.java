package app;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;
import jakarta.enterprise.context.ApplicationScoped;
import org.jboss.weld.environment.se.*;

public class WithWeld {
    @ApplicationScoped
    public static class Greeter {
        private final String text = new String("hello!");

        @Suspend
        public String greet() {
            delay(1);
            return text;
        }
    }

    public static void main(String[] arguments) {
        try (WeldContainer beans = new Weld().disableDiscovery().beanClasses(Greeter.class).initialize()) {
            System.out.println(runBlocking(WithWeld_GreeterCoroutines.greet(beans.select(Greeter.class).get())));
        }
    }
}
