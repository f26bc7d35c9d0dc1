package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// An anonymous class created as a statement captures a variable assigned beside it.
public class AnonymousClassAsStatement {
    @Suspend
    static void run(Trace t) throws Throwable {
        int value;
        Pause.here();
        if (t != null) {
            value = 1;
            new Object() { { t.log(value); } };
        }
    }
}
