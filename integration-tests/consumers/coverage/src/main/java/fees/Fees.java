package fees;

import static dev.fermata.Coroutines.delay;
import static dev.fermata.Coroutines.withTimeout;

import dev.fermata.annotation.Suspend;
import java.time.Duration;

class Fees {
    @Suspend
    int of(int amount) {
        int rate = withTimeout(Duration.ofSeconds(1), () -> {
            delay(100);
            return 2;
        });
        if (amount > 1000) {
            delay(500); // untested
            return 0; // untested
        }
        for (int i = 0; i < 2; i++) {
            delay(10);
        }
        return amount * rate / 100;
    }
}
