package dev.fermata.spring;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.reactor.Reactive.awaitMono;
import static java.time.Duration.ofMillis;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.fermata.Block;
import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.annotation.RequestScope;
import org.springframework.web.method.HandlerMethod;
import reactor.core.publisher.Mono;

/** One controller, in WebFlux and in MVC. */
@ParameterizedClass
@EnumSource(names = {"REACTIVE", "SERVLET"})
class ControllersTest {
    static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();

    record Item(@NotBlank String name) {}

    @RestController
    static class Api {
        @ModelAttribute("prefix")
        String prefix() {
            return "#";
        }

        @GetMapping("/items/{name}")
        @Suspend
        List<Item> items(
                @PathVariable String name, @RequestParam @Min(1) int count, @ModelAttribute("prefix") String prefix) {
            delay(1);
            return Collections.nCopies(count, new Item(prefix + name));
        }

        @PostMapping("/items")
        @ResponseStatus(HttpStatus.CREATED)
        @Suspend
        Item add(@RequestBody @Valid Item item) {
            delay(1);
            return item;
        }

        @GetMapping("/nothing")
        @ResponseStatus(HttpStatus.NO_CONTENT)
        @Suspend
        void nothing() {
            delay(1);
        }

        @GetMapping("/entity")
        @Suspend
        ResponseEntity<List<Item>> entity() {
            delay(1);
            return ResponseEntity.accepted().body(List.of(new Item("tea")));
        }

        @GetMapping("/fails")
        @Suspend
        String fails(@RequestParam boolean locally) throws IOException {
            delay(1);
            if (locally) {
                throw new IOException("disk");
            }
            throw new ArithmeticException("sum");
        }

        @ExceptionHandler
        @ResponseStatus(HttpStatus.CONFLICT)
        String handle(IOException failure) {
            return "local " + failure.getMessage();
        }

        @GetMapping("/block")
        Block<ResponseEntity<List<Item>>, RuntimeException> block() {
            return ControllersTest_ApiCoroutines.entity(this);
        }

        @Generator
        static void count(int last, Emitter<Item> out) {
            try {
                for (int i = 1; i <= last; i++) {
                    delay(1);
                    out.emit(new Item("n" + i));
                }
            } finally {
                if (last == Integer.MAX_VALUE) {
                    EVENTS.add("stream ended");
                }
            }
        }

        @GetMapping("/flow")
        Flow<Item> flow(@RequestParam int last) {
            return ControllersTest_ApiCoroutines.count(last);
        }

        @GetMapping("/laterFlow")
        @Suspend
        Flow<Item> laterFlow() {
            delay(1);
            return flow(1);
        }

        @GetMapping("/flowEntity")
        ResponseEntity<Flow<Item>> flowEntity() {
            return ResponseEntity.accepted().body(flow(1));
        }

        @GetMapping("/hang")
        @Suspend
        void hang() {
            try {
                EVENTS.add("waiting");
                awaitCancellation();
            } finally {
                EVENTS.add("cancelled");
            }
        }

        @GetMapping("/threads")
        @Suspend
        Set<String> threads() {
            Set<String> names = new HashSet<>(Set.of(Thread.currentThread().getName()));
            delay(1);
            names.add(Thread.currentThread().getName());
            awaitMono(Mono.delay(ofMillis(1)));
            names.add(Thread.currentThread().getName());
            return names;
        }
    }

    @RequestScope
    static class Visit implements AutoCloseable {
        private int uses;

        int use() {
            return ++uses;
        }

        @Override
        public void close() {
            EVENTS.add("closed after " + uses);
        }
    }

    @RestController
    record Scoped(Visit visit) {
        @ModelAttribute
        void early(@RequestParam boolean early, ServletRequest request) {
            if (early && request.getDispatcherType() == DispatcherType.REQUEST) {
                visit.use();
            }
        }

        @GetMapping("/scoped")
        @Suspend
        int scoped() {
            delay(20);
            return visit.use();
        }

        @GetMapping("/scopedEntity")
        ResponseEntity<Block<Integer, RuntimeException>> entity() {
            return ResponseEntity.ok(ControllersTest_ScopedCoroutines.scoped(this));
        }
    }

    @RestControllerAdvice
    static class Everywhere {
        @ExceptionHandler
        @ResponseStatus(HttpStatus.GONE)
        String handle(ArithmeticException failure, HandlerMethod handler) {
            return "global " + failure.getMessage() + " in "
                    + handler.getMethod().getName();
        }
    }

    private static Server server;

    @Parameter
    WebApplicationType type;

    @BeforeParameterizedClassInvocation
    static void start(WebApplicationType type) {
        server = new Server(type, Api.class, Everywhere.class, Visit.class, Scoped.class);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        server.close();
    }

    private static String post(String json) {
        return server.send(server.request("/items")
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    @Test
    void argumentsAreBoundAndValidated() {
        assertEquals("200 [{\"name\":\"#tea\"}]", server.get("/items/tea?count=1"));
        assertEquals("400", server.get("/items/tea?count=0").substring(0, 3));
        assertEquals("400", server.get("/items/tea").substring(0, 3));
        assertEquals("201 {\"name\":\"tea\"}", post("{\"name\":\"tea\"}"));
        assertEquals("400", post("{\"name\":\"\"}").substring(0, 3));
    }

    @Test
    void resultsAreWrittenAsAPlainHandlersAre() {
        assertEquals("204", server.get("/nothing"));
        assertEquals("202 [{\"name\":\"tea\"}]", server.get("/entity"));
        assertEquals("202 [{\"name\":\"tea\"}]", server.get("/block"));
    }

    @Test
    void aRequestScopedBeanLastsAsLongAsTheHandler() throws InterruptedException {
        assumeTrue(type == WebApplicationType.SERVLET);
        assertEquals("200 2", server.get("/scoped?early=true"));
        assertEquals("closed after 2", EVENTS.take());
        assertEquals("200 1", server.get("/scopedEntity?early=false"));
        assertEquals("closed after 1", EVENTS.take());
    }

    @Test
    void exceptionHandlersApply() {
        assertEquals("409 local disk", server.get("/fails?locally=true"));
        assertEquals("410 global sum in fails", server.get("/fails?locally=false"));
    }

    @Test
    void aFlowIsJsonOrLinesOrEvents() {
        Function<String, String> as =
                accepted -> server.send(server.request("/flow?last=2").header("Accept", accepted));
        assertEquals("200 [{\"name\":\"n1\"},{\"name\":\"n2\"}]", as.apply("application/json"));
        assertEquals("200 {\"name\":\"n1\"}\n{\"name\":\"n2\"}", as.apply("application/x-ndjson"));
        assertEquals(
                "200 data:{\"name\":\"n1\"}\n\ndata:{\"name\":\"n2\"}",
                as.apply("text/event-stream").replace("data: ", "data:"));
        assertEquals("200 [{\"name\":\"n1\"}]", server.get("/laterFlow"));
    }

    @Test
    void aClientThatLeavesAStreamCancelsIt() throws Exception {
        try (Socket client = server.begin("/flow?last=" + Integer.MAX_VALUE)) {
            assertEquals('H', client.getInputStream().read());
        }
        assertEquals("stream ended", EVENTS.take());
    }

    @Test
    void aFlowMayBeTheBodyOfAnEntity() {
        assertEquals("202 [{\"name\":\"n1\"}]", server.get("/flowEntity"));
    }

    @Test
    void aClientThatLeavesCancelsTheHandler() throws Exception {
        assumeTrue(type == WebApplicationType.REACTIVE, "A servlet learns of it only when it writes");
        Socket client = server.begin("/hang");
        assertEquals("waiting", EVENTS.take());
        client.close();
        assertEquals("cancelled", EVENTS.take());
    }

    @Test
    @Tag("machines")
    void aHandlerStaysOnItsEventLoopOrItsRequestsThread() {
        String threads = server.get("/threads");
        assertTrue(threads.matches("200 \\[\"(reactor-http|http-nio)-[.\\w-]+\"]"), threads);
    }
}
