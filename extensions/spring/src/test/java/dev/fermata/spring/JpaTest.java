package dev.fermata.spring;

import static dev.fermata.Coroutines.awaitCancellation;
import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.withContext;
import static dev.fermata.Coroutines.withTimeout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.Block;
import dev.fermata.Dispatchers;
import dev.fermata.SuspendRunnable;
import dev.fermata.annotation.Suspend;
import dev.fermata.spring.JpaApplication.Bill;
import dev.fermata.spring.JpaApplication.Bills;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.MDC;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.event.TransactionalEventListener;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What a plain handler or a {@code Callable} has in MVC with JPA, a suspending one or a {@code Block} has too. */
class JpaTest {
    static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();

    record Told(String what) {}

    static class Till {
        @Transactional
        @Suspend
        public void pay(Bill bill) {
            delay(1);
            bill.setStatus("PAID");
        }

        @Transactional
        @Suspend
        public void inTransaction(SuspendRunnable<RuntimeException> work) {
            work.run();
        }

        @TransactionalEventListener
        public void hear(Told told) {
            EVENTS.add(told.what());
        }
    }

    @RestController
    static class Api {
        final CyclicBarrier meeting = new CyclicBarrier(3);
        final AtomicInteger modelCalls = new AtomicInteger();

        @Autowired
        Bills bills;

        @Autowired
        Till till;

        @ModelAttribute
        void model() {
            modelCalls.incrementAndGet();
        }

        @GetMapping("/pay/{id}")
        @Suspend
        String pay(@PathVariable long id) {
            Bill bill = bills.later(id);
            withTimeout(Duration.ofMinutes(1), () -> till.pay(bill));
            return bill.items() + " "
                    + SecurityContextHolder.getContext().getAuthentication().getName() + " " + MDC.get("request");
        }

        @GetMapping("/async/pay/{id}")
        Block<String, RuntimeException> payLater(@PathVariable long id) {
            return JpaTest_ApiCoroutines.pay(this, id);
        }

        @GetMapping("/async/entity/{id}")
        ResponseEntity<Block<String, RuntimeException>> payInEntity(@PathVariable long id) {
            return ResponseEntity.ok(payLater(id));
        }

        @GetMapping("/blocking/{id}")
        String payBlocking(@PathVariable long id) {
            return runBlocking(payLater(id));
        }

        @GetMapping("/meet")
        @Suspend
        int meet() throws Exception {
            modelCalls.addAndGet(10);
            return coroutineScope(scope -> {
                scope.launch(() -> meeting.await());
                scope.launch(() -> meeting.await());
                meeting.await();
                return modelCalls.get();
            });
        }

        @Suspend
        void hang() {
            try {
                awaitCancellation();
            } finally {
                EVENTS.add("cancelled");
            }
        }

        @GetMapping("/async/hang")
        Block<?, ?> hangLater(HttpServletRequest request) {
            org.springframework.web.context.request.async.WebAsyncUtils.getAsyncManager(request)
                    .getAsyncWebRequest()
                    .setTimeout(50L);
            return JpaTest_ApiCoroutines.hang(this);
        }
    }

    private static Server server;
    static Bills bills;
    static Till till;

    @BeforeAll
    static void start() {
        server = Server.withJpa(List.of(), JpaApplication.class, Till.class, Api.class);
        bills = server.spring.getBean(Bills.class);
        till = server.spring.getBean(Till.class);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/pay/", "/async/pay/", "/async/entity/", "/blocking/"})
    void theSessionTheUserAndTheMdcLastForTheWholeHandler(String path) {
        bills.deleteAll();
        assertEquals("200 [tea] ada r1", server.get(path + bills.save(new Bill()).id));
        assertEquals(1, runBlocking(JpaApplication_BillsCoroutines.countByStatus(bills, "PAID")));
    }

    @Test
    void childrenRunInParallelAndTheModelIsMadeOnce() {
        server.spring.getBean(Api.class).modelCalls.set(0);
        assertEquals("200 11", server.get("/meet"));
    }

    @Test
    void aTimeoutCancelsABlock() throws InterruptedException {
        assertEquals("503", server.get("/async/hang").substring(0, 3));
        assertEquals("cancelled", EVENTS.take());
    }

    @Suspend
    static void useTheTransaction(ApplicationEventPublisher events, long id) {
        till.inTransaction(() -> {
            assertEquals("NEW", bills.getReferenceById(id).statusLater());
            withContext(Dispatchers.BLOCKING, () -> events.publishEvent(new Told("inside")));
            withContext(Dispatchers.DEFAULT, () -> {
                for (Runnable use : List.<Runnable>of(() -> events.publishEvent(new Told("outside")), bills::count)) {
                    String message = assertThrows(IllegalTransactionStateException.class, use::run)
                            .getMessage();
                    assertTrue(message.contains("left the thread of its JDBC transaction"), message);
                }
            });
        });
    }

    @Test
    void anEventOrAQueryIsInsideTheTransactionOrSaysWhyNot() {
        runBlocking(JpaTestCoroutines.useTheTransaction(server.spring, bills.save(new Bill()).id));
        assertEquals("inside", EVENTS.poll());
        assertNull(EVENTS.poll());
    }
}
