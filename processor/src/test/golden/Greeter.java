package golden;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;

final class Greeter {
    @Suspend
    static String greet(String name) {
        String greeting = "Hello, " + name;
        delay(100);
        return greeting + "!";
    }
}
