package cases;

import dev.fermata.annotation.Suspend;
import java.util.function.IntSupplier;
import support.Pause;
import support.Trace;

// A cast lambda in the condition of a suspending if captures a variable.
public class CastLambdaInCondition {
    @Suspend
    static void run(Trace t) throws Throwable {
        int limit = Pause.at(1);
        if (((IntSupplier) () -> limit).getAsInt() > 0) {
            Pause.here();
        }
    }
}
