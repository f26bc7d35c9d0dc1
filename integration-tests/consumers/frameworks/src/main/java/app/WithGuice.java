package app;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;
import com.google.inject.Guice;
import com.google.inject.matcher.Matchers;

public class WithGuice {
    public static class Greeter {
        @Suspend
        public String greet() {
            delay(1);
            return "hello";
        }
    }

    public static void main(String[] arguments) {
        Greeter greeter = Guice.createInjector(binder ->
                        binder.bindInterceptor(Matchers.any(), Matchers.annotatedWith(Suspend.class), call -> call.proceed() + "!"))
                .getInstance(Greeter.class);
        System.out.println(runBlocking(WithGuice_GreeterCoroutines.greet(greeter)));
    }
}
