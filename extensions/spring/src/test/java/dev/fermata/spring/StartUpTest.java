package dev.fermata.spring;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.nonCancellable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.CoroutineScope;
import dev.fermata.Yielder;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.spring.web.SuspendingHandlerAdapter;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.event.EventListener;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.MapPropertySource;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurationSupport;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import reactor.core.publisher.Flux;

/** What is refused as the application starts, what to write instead, and how it stops. */
class StartUpTest {
    static class Final {
        @Suspend
        @Transactional
        final void work() {}
    }

    static class Private {
        @Suspend
        @Transactional
        @SuppressWarnings("UnusedMethod")
        private void work() {}
    }

    static class Static {
        @Suspend
        @Cacheable("c")
        static void work() {}

        @Cacheable("c")
        public void other() {}
    }

    @EnableAsync
    static class Asynchronous {
        @Suspend
        @Async
        void work() {}
    }

    static class Timed {
        @Suspend
        @Scheduled(fixedRate = 1)
        void work() {}
    }

    static class Listening {
        @Suspend
        @EventListener
        void work(Integer event) {}
    }

    static class Unstarted {
        @Transactional
        Flow<String> work() {
            return Flow.of();
        }
    }

    static class Escaping {
        @Suspend
        @Transactional
        Flux<String> work() {
            return Flux.empty();
        }
    }

    static class OwnAdapter extends WebMvcConfigurationSupport {
        @Override
        protected RequestMappingHandlerAdapter createRequestMappingHandlerAdapter() {
            return new RequestMappingHandlerAdapter() {};
        }
    }

    static class OwnSuspendingAdapter extends WebMvcConfigurationSupport {
        @Override
        protected RequestMappingHandlerAdapter createRequestMappingHandlerAdapter() {
            return new SuspendingHandlerAdapter() {};
        }
    }

    @RestController
    static class Greeting {
        @GetMapping("/")
        @Suspend
        String hello() {
            delay(1);
            return "hello";
        }
    }

    @Test
    void anAdapterOfTheApplicationsOwnMustExtendOurs() {
        String message = assertThrows(
                        Exception.class, () -> new Server(WebApplicationType.SERVLET, OwnAdapter.class, Greeting.class))
                .getMessage();
        assertTrue(message.endsWith("OwnAdapter$1 extend dev.fermata.spring.web.SuspendingHandlerAdapter."), message);
        try (Server server = new Server(WebApplicationType.SERVLET, OwnSuspendingAdapter.class, Greeting.class)) {
            assertEquals("200 hello", server.get("/"));
        }
    }

    static class Lazy {
        @Generator
        @Transactional
        void work(Yielder<String> out) {}
    }

    static class Closing {
        @Suspend
        @PreDestroy
        void work() {}
    }

    static class Unchecked {
        @Generator
        @PostAuthorize("denyAll()")
        void work(Emitter<String> out) {}
    }

    static class Failing {
        @ExceptionHandler
        Block<?, ?> work(IOException failure) {
            return ChoresCoroutines.note("failure");
        }
    }

    @Test
    void whatOnlyOneStackWouldSkipIsRefusedThere() {
        assertTrue(assertThrows(
                        Exception.class, () -> Contexts.start(true, ReactiveAdviceTest.Setup.class, Unchecked.class))
                .getMessage()
                .contains("@PostAuthorize cannot be applied"));
        assertTrue(assertThrows(Exception.class, () -> new Server(WebApplicationType.SERVLET, Failing.class))
                .getMessage()
                .contains("MVC needs its answer at once"));
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                Arguments.of(Final.class, "TransactionInterceptor", "final, private or static"),
                Arguments.of(Private.class, "TransactionInterceptor", "final, private or static"),
                Arguments.of(Static.class, "CacheInterceptor", "final, private or static"),
                Arguments.of(Asynchronous.class, "@Async", "launch"),
                Arguments.of(Timed.class, "@Scheduled", "returns the Block"),
                Arguments.of(Listening.class, "@EventListener", "returns the Block"),
                Arguments.of(Closing.class, "@PreDestroy", "runBlocking(StartUpTest_ClosingCoroutines.work("),
                Arguments.of(Unstarted.class, "TransactionInterceptor", "has not started"),
                Arguments.of(Escaping.class, "TransactionInterceptor", "has not started"),
                Arguments.of(Lazy.class, "Advice", "Emitter"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void theRefusalNamesTheBeanTheMethodTheAdviceAndTheCure(Class<?> bean, String advice, String cure) {
        Exception refusal =
                assertThrows(Exception.class, () -> Contexts.start(true, BlockingAdviceTest.Setup.class, bean));
        String message = refusal.getMessage();
        assertTrue(
                message.startsWith("In the bean 'startUpTest." + bean.getSimpleName() + "': " + advice
                        + " cannot be applied to " + bean.getName() + ".work."),
                message);
        assertTrue(
                NestedExceptionUtils.getMostSpecificCause(refusal).getMessage().contains(cure), message);
    }

    @Test
    void aScheduledMethodOrAListenerMayReturnABlock() throws InterruptedException {
        try (var spring = Contexts.start(true, Chores.class)) {
            assertEquals("tick", Chores.DONE.take());
            spring.publishEvent(7);
            assertEquals("event 7", Chores.DONE.take());
        }
    }

    @Suspend
    static void work(long millis, List<String> log) {
        try {
            delay(millis);
            log.add("finished");
        } finally {
            nonCancellable(() -> delay(20));
            log.add("cleaned up");
        }
    }

    @Test
    void shutdownLetsWorkFinishAndThenCancelsIt() {
        List<String> log = new CopyOnWriteArrayList<>();
        try (var spring = new AnnotationConfigApplicationContext()) {
            spring.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource("test", Map.of("fermata.shutdown-grace", "1s")));
            spring.register(FermataAutoConfiguration.class);
            spring.refresh();
            CoroutineScope scope = spring.getBean(CoroutineScope.class);
            scope.launch(StartUpTestCoroutines.work(20, log));
            scope.launch(StartUpTestCoroutines.work(3_600_000, log));
        }
        assertEquals(List.of("finished", "cleaned up", "cleaned up"), log);
    }
}
