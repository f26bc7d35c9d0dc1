package cases;

import dev.fermata.annotation.Suspend;
import support.Pause;
import support.Trace;

/** Each result of a choice goes straight to its parameter's type, also where only the selector suspends. */
public class ChoiceAsErasedArgument {
    interface Later {
        @Suspend
        int get();
    }

    static String hold(Later later, double value) {
        return "later " + value;
    }

    static String hold(Object other, float value) {
        return "other";
    }

    @Suspend
    public static void run(Trace t) {
        long exact = 123_456_789L;
        t.log(hold(() -> Pause.at(1), switch (Pause.at(0)) {
            case 0 -> exact;
            default -> 1f;
        }));
    }
}
