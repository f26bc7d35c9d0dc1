package dev.fermata.spring.release;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SpringInternalsTest {
    @Test
    void aReleaseThatLacksANameIsRefusedWithThoseThatAreSupported() {
        ClassLoader renamed = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.endsWith("AuthorizationManagerBeforeReactiveMethodInterceptor")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name, resolve);
            }
        };
        String message = assertThrows(IllegalStateException.class, () -> SpringInternals.resolveIn(renamed))
                .getMessage();
        assertTrue(message.matches(".*Spring Boot 3.5 to 4.2.* lacks \\S*BeforeReactiveMethodInterceptor."), message);
    }

    @Test
    void everyNameResolvesWhereItsLibraryIs() {
        Set<SpringInternals> absent = EnumSet.allOf(SpringInternals.class);
        absent.removeIf(SpringInternals::isPresent);
        assertEquals(
                org.springframework.boot.SpringBootVersion.getVersion().startsWith("3.")
                        ? Set.of(SpringInternals.PROCESSOR, SpringInternals.PROCESS, SpringInternals.RETRY)
                        : Set.of(SpringInternals.OLD_REACTIVE_SECURITY),
                absent);
    }
}
