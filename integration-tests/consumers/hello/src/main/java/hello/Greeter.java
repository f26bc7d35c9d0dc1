package hello;

import static dev.fermata.Coroutines.*;

import dev.fermata.annotation.Suspend;

public class Greeter {
    @Suspend
    static String greet(String name) {
        String greeting = "Hello, " + name;
        delay(100);
        return greeting + "!";
    }

    public static void main(String[] arguments) {
        System.out.println(runBlocking(GreeterCoroutines.greet("Ada")));
    }
}
