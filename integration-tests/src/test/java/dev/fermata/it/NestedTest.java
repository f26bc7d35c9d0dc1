package dev.fermata.it;

import static dev.fermata.Coroutines.delay;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.annotation.Suspend;
import dev.fermata.test.FermataExtension;
import dev.fermata.test.VirtualTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** JUnit's nested tests are inner classes, which use the instances around them. */
@ExtendWith(FermataExtension.class)
class NestedTest {
    private final List<String> steps = new ArrayList<>();

    @Suspend
    private void step(String name) {
        delay(10);
        steps.add(name);
    }

    @BeforeEach
    @Suspend
    void open() {
        step("open");
    }

    @AfterEach
    void everyStepRan() {
        assertEquals(List.of("open", "log in", "buy for Ada"), steps);
    }

    @Nested
    class LoggedIn {
        private String user = "nobody";

        @BeforeEach
        @Suspend
        void logIn() {
            step("log in");
            user = "Ada";
        }

        @Nested
        class WithCart {
            @Test
            @Suspend
            void suspendsAndReachesBothEnclosingInstances(VirtualTime time) {
                step("buy for " + user);
                assertEquals(Duration.ofMillis(30), time.now());
            }
        }
    }
}
