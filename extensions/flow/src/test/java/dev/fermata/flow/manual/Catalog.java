package dev.fermata.flow.manual;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.runBlocking;
import static dev.fermata.Coroutines.yieldNow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fermata.annotation.Generator;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Broadcast;
import dev.fermata.flow.Emitter;
import dev.fermata.flow.Flow;
import dev.fermata.flow.FlowCoroutines;
import dev.fermata.flow.WhenFull;
import dev.fermata.test.FermataExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The listings of docs/flows.md. */
@ExtendWith(FermataExtension.class)
abstract class Catalog {
    record Page(List<String> items, int next) {}

    final List<Integer> fetched = new ArrayList<>();

    @Suspend
    Page fetch(int number) throws IOException {
        delay(100);
        fetched.add(number);
        return new Page(List.of("tea " + number, "cake " + number), number < 3 ? number + 1 : 0);
    }

    @Generator
    void items(int firstPage, Emitter<String> out) throws IOException {
        for (int next = firstPage; next != 0; ) {
            Page page = fetch(next);
            for (String item : page.items()) out.emit(item);
            next = page.next();
        }
    }

    @Suspend
    String find(String wanted) {
        for (String item : CatalogCoroutines.items(this, 1).each()) {
            if (item.endsWith(wanted)) return item;
        }
        return null;
    }

    @Test
    @Suspend
    void onlyThePagesThatAreNeededAreFetched() {
        assertEquals("tea 2", find("2"));
        assertEquals(List.of(1, 2), fetched);
    }

    @Suspend
    int price(String item) {
        delay(50);
        return item.length();
    }

    @Test
    @Suspend
    void operators() {
        Flow<String> items = CatalogCoroutines.items(this, 1);
        List<List<Integer>> batches = items.filter(item -> item.startsWith("tea"))
                .mapConcurrent(8, item -> price(item))
                .chunked(2, Duration.ofSeconds(1))
                .toList();
        assertEquals(List.of(List.of(5, 5), List.of(5)), batches);
    }

    @Test
    void plainCode() {
        Flow<String> items = Flow.of("tea", "cake");
        Flow<Integer> prices = items.mapBlock(item -> CatalogCoroutines.price(this, item));
        List<Integer> all = runBlocking(FlowCoroutines.toList(prices));
        assertEquals(List.of(3, 4), all);
    }

    @Test
    @Suspend
    void callbacks() {
        List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
        Flow<String> clicks = Flow.fromCallback(64, channel -> {
            Consumer<String> listener = channel::trySend;
            listeners.add(listener);
            return () -> listeners.remove(listener);
        });
        coroutineScope(scope -> {
            scope.launch(() -> listeners.forEach(listener -> listener.accept("click")));
            assertEquals("click", clicks.first());
        });
        assertEquals(List.of(), listeners);
    }

    static final class Connection {
        boolean isClosed;

        void close() {
            isClosed = true;
        }
    }

    @Test
    @Suspend
    void discarding() {
        List<Connection> made = List.of(new Connection(), new Connection());
        Flow<Connection> connections = Flow.from(made);
        Connection first = connections
                .buffer(4)
                .onDiscard(Connection.class, Connection::close)
                .first();
        assertFalse(first.isClosed);
        assertTrue(made.get(1).isClosed);
    }

    @Test
    @Suspend
    void hotStreams() {
        List<String> shown = new ArrayList<>();
        coroutineScope(scope -> {
            Broadcast<String> news = new Broadcast<>(64, WhenFull.DROP_OLDEST);
            scope.launch(() -> news.flow().collect(shown::add));
            yieldNow();
            news.send("open");
            news.close();
        });
        assertEquals(List.of("open"), shown);
    }
}
