package golden;

import dev.fermata.annotation.Suspend;
import dev.fermata.flow.Flow;

final class Totals {
    @Suspend
    static long upTo(long limit, Flow<Long> amounts) {
        long total = 0;
        for (long amount : amounts.each()) {
            if (total + amount > limit) break;
            total += amount;
        }
        return total;
    }
}
