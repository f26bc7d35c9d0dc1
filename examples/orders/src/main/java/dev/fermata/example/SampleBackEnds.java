package dev.fermata.example;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Stands in for the two services. Caviar takes too long to price, and there is never any bread. */
@RestController
class SampleBackEnds {
    @GetMapping("/back-ends/prices/{item}")
    @Suspend
    int price(@PathVariable String item) {
        delay(item.equals("caviar") ? 600_000 : 1);
        return 10 * item.length();
    }

    @GetMapping("/back-ends/stock/{item}")
    @Suspend
    boolean isInStock(@PathVariable String item) {
        delay(1);
        return !item.equals("bread");
    }
}
