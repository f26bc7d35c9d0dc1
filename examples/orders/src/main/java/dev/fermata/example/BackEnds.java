package dev.fermata.example;

import dev.fermata.annotation.Suspend;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.service.annotation.GetExchange;

/** The two services that an order needs. */
interface BackEnds {
    @GetExchange("/back-ends/prices/{item}")
    @Suspend
    int price(@PathVariable String item);

    @GetExchange("/back-ends/stock/{item}")
    @Suspend
    boolean isInStock(@PathVariable String item);
}
