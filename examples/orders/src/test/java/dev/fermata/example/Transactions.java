package dev.fermata.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.net.Socket;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** The tests that run on each database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Transactions {
    /** The manual's figure is for {@code -Drequests=100000}. */
    private static final int REQUESTS = Integer.getInteger("requests", 1_000);

    private static final int CLIENTS = 16;

    private Shop shop;

    abstract String database() throws Exception;

    void stopDatabase() throws Exception {}

    @BeforeAll
    void start() throws Exception {
        shop = new Shop("spring.r2dbc.url=" + database(), "orders.quote-limit=1m");
    }

    @AfterAll
    void stop() throws Exception {
        try {
            shop.close();
        } finally {
            stopDatabase();
        }
    }

    @Test
    void anOrderIsStoredWholeOrNotAtAll() {
        long orders = shop.count("orders");
        long lines = shop.count("order_lines");
        assertEquals(422, shop.order("tea", "averyverylongname").statusCode());
        assertEquals(201, shop.order("tea", "cake").statusCode());
        assertEquals(List.of(orders + 1, lines + 2), List.of(shop.count("orders"), shop.count("order_lines")));
    }

    /** Counts the frames of this service's own methods that are on the heap after a full collection. */
    private static long frames() {
        try {
            Object histogram = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "gcClassHistogram",
                            new Object[] {null},
                            new String[] {String[].class.getName()});
            return histogram
                    .toString()
                    .lines()
                    .filter(line -> line.matches(
                            ".*dev\\.fermata\\.example\\.\\w+Coroutines\\$(Place|Save|Quote|Price|IsInStock)\\w*"))
                    .mapToLong(line -> Long.parseLong(line.strip().split(" +", -1)[1]))
                    .sum();
        } catch (JMException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void abandonedRequestsLeaveNothingBehind() throws Exception {
        Socket waiting = shop.begin("caviar");
        Shop.until(() -> frames() > 0);
        waiting.close();

        long before = shop.count("orders");
        AtomicInteger next = new AtomicInteger();
        AtomicLong latest = new AtomicLong();
        Callable<Integer> client = () -> {
            int answered = 0;
            for (int n = next.getAndIncrement(); n < REQUESTS; n = next.getAndIncrement()) {
                if (n % 10 == 9) {
                    // At any point of a request's life, going by the last one's.
                    Socket socket = shop.begin("tea", "cake", "jam");
                    TimeUnit.NANOSECONDS.sleep(new Random(n).nextLong(latest.get() + 1));
                    socket.close();
                } else {
                    long start = System.nanoTime();
                    assertEquals(201, shop.order("tea", "cake", "jam").statusCode());
                    latest.set(System.nanoTime() - start);
                    answered++;
                }
            }
            return answered;
        };
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        long answered = 0;
        for (Future<Integer> done : clients.invokeAll(Collections.nCopies(CLIENTS, client))) {
            answered += done.get();
        }
        clients.shutdown();

        for (int tries = 0; tries < 50 && (frames() > 0 || shop.connectionsInUse() > 0); tries++) {
            Thread.sleep(200);
        }
        assertEquals(0, frames(), "coroutines");
        assertEquals(0, shop.connectionsInUse(), "connections");
        assertEquals(0, shop.halfWrittenOrders());
        long stored = shop.count("orders") - before;
        assertTrue(stored >= answered && stored < REQUESTS, stored + " stored, " + answered + " answered");
    }
}
