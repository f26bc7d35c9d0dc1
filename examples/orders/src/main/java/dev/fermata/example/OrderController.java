package dev.fermata.example;

import dev.fermata.TimedOutException;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Broadcast;
import dev.fermata.flow.Flow;
import dev.fermata.flow.WhenFull;
import jakarta.validation.constraints.NotEmpty;
import java.util.List;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class OrderController {
    private final Quotes quotes;
    private final Orders orders;
    final Broadcast<Order> placed = new Broadcast<>(256, WhenFull.DROP_OLDEST);

    OrderController(Quotes quotes, Orders orders) {
        this.quotes = quotes;
        this.orders = orders;
    }

    @PostMapping("/orders")
    @ResponseStatus(HttpStatus.CREATED)
    @Suspend
    Order place(@RequestBody @NotEmpty List<String> items) {
        Order order = orders.save(quotes.quote(items));
        placed.trySend(order);
        return order;
    }

    @GetMapping(path = "/orders/events", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
    Flow<Order> events() {
        return placed.flow();
    }

    @ExceptionHandler
    @ResponseStatus(HttpStatus.GATEWAY_TIMEOUT)
    String tooSlow(TimedOutException timeout) {
        return "A back end was too slow";
    }

    @ExceptionHandler
    @ResponseStatus(HttpStatus.UNPROCESSABLE_CONTENT)
    String notStored(DataAccessException refusal) {
        return "The order could not be stored";
    }

    /** An open stream would hold up a graceful shutdown. */
    @EventListener(ContextClosedEvent.class)
    void close() {
        placed.close();
    }
}
