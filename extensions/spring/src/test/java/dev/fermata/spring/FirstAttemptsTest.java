package dev.fermata.spring;

import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.reactor.Reactive.awaitMono;
import static dev.fermata.reactor.Reactive.mono;
import static dev.fermata.test.SuspendAssertions.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.fermata.Block;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.reactive.TransactionalOperator;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.client.WebClientResponseException;
import org.springframework.web.reactive.function.client.support.WebClientAdapter;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import reactor.core.publisher.Mono;

/** What a user of WebFlux writes on the first day, with nothing but the dependency. */
class FirstAttemptsTest {
    @Component
    static class Writes {
        final DatabaseClient database;

        Writes(DatabaseClient database) {
            this.database = database;
        }

        @Suspend
        String one() {
            awaitMono(database.sql("insert into t values('only')").then());
            return "saved";
        }

        @Suspend
        String two() {
            awaitMono(database.sql("insert into t values('first')").then());
            throw new IllegalStateException("second write fails");
        }
    }

    @Service
    static class Transactions {
        final Writes writes;

        Transactions(Writes writes) {
            this.writes = writes;
        }

        @Transactional
        public Mono<String> asMono() {
            return mono(FirstAttemptsTest_WritesCoroutines.two(writes));
        }

        @Transactional
        public Block<String, RuntimeException> block() {
            return FirstAttemptsTest_WritesCoroutines.two(writes);
        }

        @Transactional
        public Block<String, RuntimeException> commits() {
            return FirstAttemptsTest_WritesCoroutines.one(writes);
        }

        @Transactional
        @Suspend
        public String suspending() {
            return writes.two();
        }

        @Suspend
        public String tail() {
            return writes.two();
        }
    }

    interface Remote {
        @GetExchange("/hello/{name}")
        @Suspend
        String hello(@PathVariable String name);

        @GetExchange("/empty")
        @Suspend
        Optional<String> empty();

        @GetExchange("/hello/both")
        Flow<String> stream();

        @GetExchange("/hello/block")
        Block<String, RuntimeException> block();

        @GetExchange("/empty")
        Block<ResponseEntity<Void>, RuntimeException> status();

        @GetExchange("/missing")
        Block<Void, RuntimeException> missing();

        @Suspend
        default String all() {
            assertEquals("hello block", block().get());
            assertEquals(HttpStatus.OK, status().get().getStatusCode());
            assertFails(
                    WebClientResponseException.NotFound.class, () -> missing().get());
            return hello("Ada") + " " + empty() + " " + stream().toList();
        }
    }

    @RestController
    record Api(Writes writes, Transactions transactions, TransactionalOperator operator) {
        @GetMapping("/operator")
        Mono<String> byOperator() {
            return operator.transactional(mono(FirstAttemptsTest_WritesCoroutines.two(writes)));
        }

        @GetMapping("/mono")
        Mono<String> asMono() {
            return transactions.asMono();
        }

        @GetMapping("/block")
        Block<String, RuntimeException> block() {
            return transactions.block();
        }

        @GetMapping("/suspending")
        Mono<String> suspending() {
            return mono(FirstAttemptsTest_TransactionsCoroutines.suspending(transactions));
        }

        @GetMapping("/tail")
        @Suspend
        String tail() {
            return transactions.tail();
        }

        @GetMapping("/hello/{name}")
        String hello(@PathVariable String name) {
            return "hello " + name;
        }

        @GetMapping("/empty")
        void empty() {}

        @GetMapping("/exchange")
        @Suspend
        String exchange() {
            WebClient client = WebClient.builder()
                    .baseUrl("http://127.0.0.1:" + server.port)
                    .filter((request, next) -> {
                        assertFalse(Thread.currentThread().getName().contains("advice"));
                        return next.exchange(request);
                    })
                    .build();
            return HttpServiceProxyFactory.builderFor(WebClientAdapter.create(client))
                    .build()
                    .createClient(Remote.class)
                    .all();
        }

        @ExceptionHandler
        @ResponseStatus(HttpStatus.INTERNAL_SERVER_ERROR)
        String failed(Throwable failure) {
            return failure.getMessage();
        }
    }

    static Server server;
    private static DatabaseClient database;

    @BeforeAll
    static void start() {
        server = new Server(WebApplicationType.REACTIVE, Api.class, Writes.class, Transactions.class);
        database = server.spring.getBean(DatabaseClient.class);
        database.sql("create table t(v varchar(20))").then().block();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"operator, 0", "mono, 0", "block, 0", "suspending, 0", "tail, 1"})
    void aTransactionRollsBack(String path, long rowsLeft) {
        assertEquals("500 second write fails", server.get("/" + path));
        assertEquals(
                rowsLeft, database.sql("delete from t").fetch().rowsUpdated().block());
    }

    @Test
    void aBlockThatGivesAValueCommits() {
        assertEquals(
                "saved", runBlocking(server.spring.getBean(Transactions.class).commits()));
        assertEquals(1, database.sql("delete from t").fetch().rowsUpdated().block());
    }

    @Test
    @Tag("machines")
    void anHttpInterfaceSuspendsWithoutAThread() {
        assertEquals("200 hello Ada Optional.empty [hello both]", server.get("/exchange"));
    }
}
