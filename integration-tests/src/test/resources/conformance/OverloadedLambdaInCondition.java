package cases;

import dev.fermata.annotation.Suspend;
import java.util.concurrent.Callable;
import support.Pause;
import support.Trace;

// The shape of a capturing lambda picks the overload in the condition of a suspending if.
public class OverloadedLambdaInCondition {
    static boolean submit(Runnable task) { return false; }

    static <T> boolean submit(Callable<T> task) { return true; }

    @Suspend
    static void run(Trace t) throws Throwable {
        int limit = Pause.at(1);
        if (submit(() -> String.valueOf(limit))) {
            Pause.here();
        }
    }
}
