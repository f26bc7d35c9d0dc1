package dev.fermata.it.manual;

import dev.fermata.annotation.Suspend;
import java.util.List;

class Till {
    private final Prices prices;

    Till(Prices prices) {
        this.prices = prices;
    }

    @Suspend
    public int total(List<String> items) {
        int total = 0;
        for (String item : items) {
            total += prices.of(item);
        }
        return total;
    }
}
