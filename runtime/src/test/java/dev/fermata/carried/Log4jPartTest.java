package dev.fermata.carried;

import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.Map;
import org.junit.jupiter.api.Test;

class Log4jPartTest {
    /** What {@code ThreadContext} is with log4j-to-slf4j 2.17, while the MDC is empty. */
    public static final class Bridged {
        private Bridged() {}

        public static Map<String, String> getContext() {
            return null;
        }

        public static void clearMap() {}

        public static void putAll(Map<String, String> values) {}
    }

    @Test
    void aContextWithoutAMapIsEmpty() throws Exception {
        CarriedVariable part = new LibraryVariables.Log4jPart(
                Bridged.class, "getContext", "clearMap", Bridged.class.getMethod("putAll", Map.class));

        assertNull(part.get());
    }
}
