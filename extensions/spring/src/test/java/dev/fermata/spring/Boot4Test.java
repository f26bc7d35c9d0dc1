package dev.fermata.spring;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withTimeout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;

import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;
import org.springframework.resilience.annotation.EnableResilientMethods;
import org.springframework.resilience.annotation.Retryable;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.TestContextManager;
import org.springframework.test.web.servlet.MockMvc;

/** What names classes that Spring Boot 3 lacks. */
class Boot4Test {
    @WebMvcTest(
            properties = {
                "logging.level.root=ERROR",
                "spring.main.banner-mode=off",
                "excluded=[A-Za-z]*(Security|UserDetails)"
            })
    @ContextConfiguration(classes = StartUpTest.Greeting.class)
    static class Slice {
        @Autowired
        MockMvc mvc;
    }

    @Test
    void aTestSliceHasTheExtension() throws Exception {
        Slice slice = new Slice();
        new TestContextManager(Slice.class).prepareTestInstance(slice);
        assertEquals(
                "hello", slice.mvc.perform(get("/")).andReturn().getResponse().getContentAsString());
    }

    @EnableResilientMethods
    static class Flaky {
        static final AtomicInteger ATTEMPTS = new AtomicInteger();

        @Retryable(delay = 3_600_000)
        @Suspend
        public void work(boolean fails) {
            ATTEMPTS.incrementAndGet();
            if (fails) {
                throw new IllegalArgumentException();
            }
            awaitCancellation();
        }
    }

    @Suspend
    static void workInTime(Flaky flaky, boolean fails) {
        withTimeout(Duration.ofMillis(300), () -> flaky.work(fails));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimeoutEndsTheAttemptsAndTheirPauses(boolean fails) {
        Flaky.ATTEMPTS.set(0);
        try (var spring = Contexts.start(true, Flaky.class)) {
            Flaky flaky = spring.getBean(Flaky.class);
            assertThrows(TimedOutException.class, () -> runBlocking(Boot4TestCoroutines.workInTime(flaky, fails)));
            assertTrue(Flaky.ATTEMPTS.get() <= 1);
        }
    }
}
