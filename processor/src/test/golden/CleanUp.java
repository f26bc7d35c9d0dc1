package golden;

import static dev.fermata.Coroutines.delay;

import dev.fermata.annotation.Suspend;
import java.util.List;

final class CleanUp {
    @Suspend
    static void plain(List<String> log) {
        try {
            delay(10);
        } finally {
            log.add("done");
        }
    }

    @Suspend
    static int suspending(List<String> log) {
        try {
            delay(10);
            return log.size();
        } finally {
            delay(20);
        }
    }
}
