package dev.fermata.example;

import static dev.fermata.Coroutines.coroutineScope;
import static dev.fermata.Coroutines.retry;
import static dev.fermata.Coroutines.withTimeout;

import dev.fermata.RetryPolicy;
import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;
import java.time.Duration;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.web.reactive.function.client.WebClientException;
import org.springframework.web.server.ResponseStatusException;

/** Asks both back ends about each item, all at once. */
@Service
class Quotes {
    /** A pooled connection can be closed just as it is reused, most of all while other calls are being cancelled. */
    private static final RetryPolicy ON_A_LOST_CONNECTION = RetryPolicy.attempts(3)
            .backOff(Duration.ofMillis(5), Duration.ofMillis(50))
            .when(WebClientException.class::isInstance);

    private final BackEnds backEnds;
    private final Duration limit;

    Quotes(BackEnds backEnds, @Value("${orders.quote-limit}") Duration limit) {
        this.backEnds = backEnds;
        this.limit = limit;
    }

    @Suspend
    List<Order.Line> quote(List<String> items) {
        return withTimeout(
                limit,
                () -> Flow.from(items)
                        .mapConcurrent(4, item -> retry(ON_A_LOST_CONNECTION, () -> quote(item)))
                        .toList());
    }

    @Suspend
    private Order.Line quote(String item) {
        return coroutineScope(scope -> {
            var price = scope.async(() -> backEnds.price(item));
            if (!backEnds.isInStock(item)) {
                throw new ResponseStatusException(HttpStatus.CONFLICT, "There is no " + item);
            }
            return new Order.Line(item, price.await());
        });
    }
}
