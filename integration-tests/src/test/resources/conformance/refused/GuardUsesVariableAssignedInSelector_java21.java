package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

// Unsupported: a guard uses a variable that the selector assigns.
public class GuardUsesVariableAssignedInSelector_java21 {
    @Suspend
    static void run(Trace t) throws Throwable {
        Object value;
        Pause.here();
        switch (value = "a") { // refused: fermata:unsupported
            case String text when value != null -> t.log(text);
            default -> t.log("other");
        }
    }
}
