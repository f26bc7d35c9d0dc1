package dev.fermata.example;

import static dev.fermata.reactor.Reactive.awaitMono;
import static java.util.Objects.requireNonNull;

import dev.fermata.annotation.Suspend;
import java.util.List;
import java.util.Map;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Stores an order whole, or not at all. */
@Repository
class Orders {
    private final DatabaseClient database;

    Orders(DatabaseClient database) {
        this.database = database;
    }

    @Transactional
    @Suspend
    Order save(List<Order.Line> lines) {
        int total = lines.stream().mapToInt(Order.Line::price).sum();
        long id = requireNonNull(awaitMono(database.sql("insert into orders(total) values(:total)")
                .bind("total", total)
                .filter(statement -> statement.returnGeneratedValues("id"))
                .mapValue(Long.class)
                .one()));
        for (Order.Line line : lines) {
            awaitMono(database.sql("insert into order_lines values(:id, :item, :price)")
                    .bindValues(Map.of("id", id, "item", line.item(), "price", line.price()))
                    .then());
        }
        return new Order(id, lines, total);
    }
}
