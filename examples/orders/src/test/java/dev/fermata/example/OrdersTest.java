package dev.fermata.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.flow.Broadcast;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import reactor.blockhound.BlockHound;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** The service over HTTP, with BlockHound on its event loops. */
class OrdersTest {
    private static final List<String> BLOCKING_CALLS = new CopyOnWriteArrayList<>();
    private static Shop shop;

    @BeforeAll
    static void start() {
        BlockHound.builder()
                .loadIntegrations()
                // Each of these libraries reads its messages from its jar, once.
                .allowBlockingCallsInside("org.h2.util.Utils", "loadResource")
                .allowBlockingCallsInside(
                        "org.hibernate.validator.resourceloading.PlatformResourceBundleLocator", "loadBundle")
                .blockingMethodCallback(call -> BLOCKING_CALLS.add(Stream.of(new Error().getStackTrace())
                        .map(Object::toString)
                        .collect(Collectors.joining("\n", call + "\n", "\n"))))
                .install();
        Mono.fromCallable(() -> {
                    Thread.sleep(1);
                    return 1;
                })
                .subscribeOn(Schedulers.parallel())
                .block();
        assertFalse(BLOCKING_CALLS.isEmpty(), "BlockHound is not watching");
        BLOCKING_CALLS.clear();
        shop = new Shop("orders.quote-limit=6s");
    }

    @AfterAll
    static void stop() {
        shop.close();
        assertEquals(List.of(), BLOCKING_CALLS);
    }

    @Test
    void anOrderIsPricedStoredAndAnnounced() throws Exception {
        var events = shop.client.sendAsync(shop.request("/orders/events").build(), HttpResponse.BodyHandlers.ofLines());
        Broadcast<Order> placed = shop.spring.getBean(OrderController.class).placed;
        Shop.until(() -> placed.consumers() == 1);
        HttpResponse<String> answer = shop.order("tea", "cake");
        assertEquals(201, answer.statusCode());
        assertTrue(answer.body().endsWith("{\"item\":\"cake\",\"price\":40}],\"total\":70}"), answer::body);
        try (Stream<String> lines = events.join().body()) {
            assertEquals(answer.body(), lines.findFirst().orElseThrow().replaceFirst("data: ?", ""));
        }
        Shop.until(() -> placed.consumers() == 0);
    }

    @Test
    void eachWayToFailHasItsStatus() {
        assertEquals(400, shop.order().statusCode());
        assertEquals(409, shop.order("caviar", "bread").statusCode());
        assertEquals(422, shop.order("tea", "averyverylongname").statusCode());
        assertEquals(504, shop.order("tea", "caviar").statusCode());
    }
}
